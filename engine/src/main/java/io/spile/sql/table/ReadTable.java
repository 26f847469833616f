package io.spile.sql.table;

import io.spile.connectors.rfc.ModuleUse;
import io.spile.connectors.rfc.ModuleUse.Invocation;
import io.spile.connectors.table.ReadSettings;
import io.spile.connectors.table.TableConnector;
import io.spile.connectors.table.TableSource;
import io.spile.spi.Declaration;
import io.spile.sql.catalogue.Feature;
import io.spile.sql.catalogue.SqlFunction;
import java.util.stream.Stream;

/** The function {@code sap_read_table}. */
public final class ReadTable {
    static final SqlFunction FUNCTION = SqlFunction.of(
            TableConnector.CONNECTOR,
            Stream.concat(
                            TableConnector.MODULES.stream(),
                            Stream.of(new ModuleUse(
                                    TableSource.COUNT_MODULE,
                                    Invocation.OPTIONAL,
                                    "Counts the rows of a long read for the progress bar")))
                    .toList());

    public static final Feature FEATURE = new Feature(
            "erpl_rfc",
            "Reading tables",
            Stream.<Declaration>concat(Stream.of(FUNCTION), ReadSettings.ALL.stream())
                    .toList());

    private ReadTable() {}
}
