package io.spile.sql.table;

import io.spile.connectors.rfc.RfcSecret;
import io.spile.connectors.rfc.RfcSystems;
import io.spile.connectors.table.TableCatalog;
import io.spile.connectors.table.TableConnector;
import io.spile.spi.Parameter;
import io.spile.spi.ValueType;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
import io.spile.sql.catalogue.AttachType;
import io.spile.sql.catalogue.Call;
import io.spile.sql.catalogue.Feature;
import io.spile.sql.catalogue.SqlFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code ATTACH … (TYPE sap_rfc)}: an SAP system as a database, whose tables {@code sap_read_table} reads. */
public final class AttachRfc {
    private static final Parameter<String> PATTERNS =
            Parameter.required("patterns", ValueType.VARCHAR, "Names with * and ?, with commas between them");

    private static final SqlFunction LISTER = SqlFunction.named("__spile_rfc_tables", "The tables that ATTACH mounts")
            .parameters(PATTERNS, TableConnector.MODULE, Parameter.SECRET)
            .calls(TableConnector.MODULES)
            .rows(List.of(new Column("name", ColumnType.Simple.VARCHAR)), AttachRfc::names);

    private static final AttachType TYPE = new AttachType(
            "sap_rfc",
            "Mounts an SAP system as a read-only database. TABLES lists names and patterns with * and ?; "
                    + "without it any table can be named, and none is listed. READ_TABLE_FUNCTION names the only reader to use",
            "ATTACH '' AS sap (TYPE sap_rfc, SECRET 'my_sap', TABLES 'SFLIGHT,Z*')",
            new AttachType.BySecret(RfcSecret.TYPE),
            ReadTable.FUNCTION,
            LISTER);

    public static final Feature FEATURE = Feature.of("erpl_rfc", "A system as a database", TYPE, LISTER);

    private AttachRfc() {}

    private static List<List<@Nullable Object>> names(Call call) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (String name : TableCatalog.matching(
                RfcSystems.of(call),
                TableConnector.module(call),
                List.of(call.get(PATTERNS).split(",", -1)))) {
            rows.add(Arrays.asList(name));
        }
        return rows;
    }
}
