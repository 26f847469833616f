package io.spile.sql.rfc;

import io.spile.rfc.Destination;
import io.spile.rfc.LogonParameter;
import io.spile.sql.catalogue.Secret;
import io.spile.sql.catalogue.SecretType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The {@code sap_rfc} secret, whose fields are the logon parameters. */
public final class RfcSecret {
    /** The one field that is no logon parameter. */
    public static final String READ_MODULE = "read_table_function";

    public static final SecretType TYPE = new SecretType(
            "sap_rfc",
            "An SAP system and the logon to it, over RFC",
            "CREATE SECRET my_sap (TYPE sap_rfc, ASHOST 'sap.example.com', SYSNR '00', CLIENT '100', "
                    + "USER 'ANNA', PASSWD '...')",
            fields(),
            RfcSecret::check);

    private RfcSecret() {}

    private static List<SecretType.Field> fields() {
        List<SecretType.Field> fields = new ArrayList<>();
        for (LogonParameter parameter : LogonParameter.values()) {
            List<String> aliases = parameter == LogonParameter.PASSWD ? List.of("password") : List.of();
            fields.add(
                    new SecretType.Field(parameter.key(), parameter.description(), parameter.isCredential(), aliases));
        }
        fields.add(new SecretType.Field(
                READ_MODULE, "The default for read_table_function on this system", false, List.of()));
        return fields;
    }

    static Map<String, String> logon(Secret secret) {
        Map<String, String> logon = new HashMap<>(secret.fields());
        logon.remove(READ_MODULE);
        return logon;
    }

    /** With {@code dest}, the rest comes from a file that need not be there until the secret is used. */
    private static void check(Secret secret) {
        if (!secret.fields().containsKey(LogonParameter.DEST.key())) {
            Destination.of(logon(secret));
        }
    }
}
