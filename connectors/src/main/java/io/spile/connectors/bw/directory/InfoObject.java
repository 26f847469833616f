package io.spile.connectors.bw.directory;

import io.spile.connectors.bw.query.Names;
import io.spile.rfc.Call;
import io.spile.rfc.RfcConnection;
import io.spile.rfc.RfcSystem;
import io.spile.rfc.Structure;
import io.spile.spi.scan.SourceException;

/** The technical details of an InfoObject. */
public record InfoObject(
        String name, String dataType, String conversionExit, int outputLength, int length, int decimals) {
    public static final String MODULE = "BAPI_IOBJ_GETDETAIL";

    public static InfoObject describe(RfcSystem system, String typed) {
        String name = Names.technical(typed);
        try (RfcConnection connection = system.connect()) {
            Structure reply = connection.call(Call.of(system.describe(connection, MODULE))
                    .with("INFOOBJECT", name)
                    .only("DETAILS", "RETURN"));
            Structure message = reply.structure("RETURN");
            if (message.text("TYPE").matches("[EA]")) {
                throw new SourceException(
                        "Cannot describe InfoObject %s on %s: %s".formatted(name, system, message.text("MESSAGE")));
            }
            Structure details = reply.structure("DETAILS");
            return new InfoObject(
                    name,
                    details.text("DATATP"),
                    details.text("CONVEXIT"),
                    details.integer("OUTPUTLEN"),
                    details.integer("LENG"),
                    details.integer("DECIMALS"));
        }
    }
}
