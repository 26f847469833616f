package io.spile.sql.table;

import static io.spile.sql.catalogue.SqlType.UINTEGER;
import static io.spile.sql.catalogue.SqlType.VARCHAR;

import io.spile.sources.scan.Source;
import io.spile.sources.table.ReadOptions;
import io.spile.sources.table.TableSource;
import io.spile.sources.table.Transport;
import io.spile.sources.table.route.ReadModule;
import io.spile.sql.catalogue.Call;
import io.spile.sql.catalogue.Feature;
import io.spile.sql.catalogue.ModuleUse;
import io.spile.sql.catalogue.ModuleUse.Invocation;
import io.spile.sql.catalogue.Parameter;
import io.spile.sql.catalogue.SqlFunction;
import io.spile.sql.rfc.RfcSecret;
import io.spile.sql.rfc.RfcSystems;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The function {@code sap_read_table}. */
public final class ReadTable {
    /** What any read of a table may call. */
    public static final List<ModuleUse> MODULES = modules();

    public static final Parameter<String> TABLE =
            Parameter.required("table_name", VARCHAR, "A table, view or CDS view");
    public static final Parameter<Long> THREADS = Parameter.named(
            "threads",
            UINTEGER,
            "How many calls may run at once, " + Transport.MAX_CONNECTIONS
                    + " at most; 0 means one for each partition");

    private static final Parameter<List<String>> COLUMNS =
            Parameter.named("columns", VARCHAR.list(), "The columns of the result, in order");
    private static final Parameter<String> FILTER =
            Parameter.named("filter", VARCHAR, "A condition in ABAP SQL, on the values as SAP stores them");
    private static final Parameter<Long> MAX_ROWS =
            Parameter.named("max_rows", UINTEGER, "Reads only the first rows in key order, before WHERE; 0 means all");
    private static final Parameter<String> AMOUNTS = Parameter.named(
            "amounts",
            VARCHAR,
            "'stored', the default, or 'actual', which shifts amounts by their currency's decimals");
    private static final Parameter<Long> PARTITIONS =
            Parameter.named("partitions", UINTEGER, "How many key ranges to read at once. The rows lose their order");
    private static final Parameter<Long> FETCH_SIZE =
            Parameter.named("fetch_size", UINTEGER, "The most cells, rows times columns, that a call should bring");
    public static final Parameter<String> MODULE = Parameter.named(
            "read_table_function",
            VARCHAR,
            "The only reader to use: " + ReadModule.STANDARD + ", " + String.join(", ", ReadModule.ALTERNATIVES));
    private static final Parameter<String> DELIMITER = Parameter.named(
            "read_table_delimiter", VARCHAR, "No effect: Spile cuts lines in ways that no value can disturb");

    public static final SqlFunction FUNCTION = SqlFunction.named("sap_read_table", "Reads a table, in key order")
            .example("SELECT * FROM sap_read_table('SFLIGHT') WHERE CARRID = 'LH'")
            .parameters(
                    TABLE,
                    COLUMNS,
                    FILTER,
                    MAX_ROWS,
                    AMOUNTS,
                    PARTITIONS,
                    THREADS,
                    FETCH_SIZE,
                    MODULE,
                    DELIMITER,
                    Parameter.SECRET)
            .calls(MODULES)
            .calls(TableSource.COUNT_MODULE, Invocation.OPTIONAL, "Counts the rows of a long read for the progress bar")
            .table(ReadTable::source);

    public static final Feature FEATURE = Feature.of(
            "erpl_rfc",
            "Reading tables",
            FUNCTION,
            ReadSettings.EXACT_TEXT,
            ReadSettings.INVALID_AS_NULL,
            ReadSettings.STRICT_TYPES,
            ReadSettings.PUSHDOWN,
            ReadSettings.MODULE,
            ReadSettings.FETCH_SIZE,
            ReadSettings.THREADS,
            ReadSettings.PARTITIONS,
            ReadSettings.WINDOW_ROWS);

    private ReadTable() {}

    private static List<ModuleUse> modules() {
        List<ModuleUse> modules = new ArrayList<>();
        modules.add(new ModuleUse(ReadModule.STANDARD, Invocation.ALWAYS, "Reads the rows"));
        ReadModule.WIDE.forEach(name -> modules.add(
                new ModuleUse(name, Invocation.FALLBACK, "Reads wide rows and large numbers on old systems")));
        modules.add(new ModuleUse(
                ReadModule.FLOAT_SAFE, Invocation.FALLBACK, "Reads tables with a FLTP column on very old systems"));
        modules.add(new ModuleUse("DDIF_FIELDINFO_GET", Invocation.METADATA, "Describes the table"));
        modules.add(new ModuleUse("RFC_GET_FUNCTION_INTERFACE", Invocation.METADATA, "Describes the reader"));
        return List.copyOf(modules);
    }

    /** The reader that the call names, or else its secret, or else the setting. Empty leaves the choice to Spile. */
    public static String module(Call call) {
        return call.find(MODULE).orElseGet(() -> ReadSettings.module(call, call.secret(RfcSecret.TYPE)));
    }

    private static Source source(Call call) {
        ReadOptions options = new ReadOptions(
                call.find(COLUMNS).orElse(List.of()),
                call.find(FILTER).orElse(""),
                call.find(MAX_ROWS).orElse(0L),
                module(call),
                new ReadOptions.Values(
                        call.find(AMOUNTS).map(ReadTable::isActual).orElse(false),
                        call.setting(ReadSettings.EXACT_TEXT),
                        call.setting(ReadSettings.INVALID_AS_NULL),
                        call.setting(ReadSettings.STRICT_TYPES)),
                new Transport(
                        call.setting(ReadSettings.PUSHDOWN),
                        call.find(FETCH_SIZE).orElse(call.setting(ReadSettings.FETCH_SIZE)),
                        call.find(THREADS).orElse(call.setting(ReadSettings.THREADS)),
                        call.find(PARTITIONS).orElse(call.setting(ReadSettings.PARTITIONS)),
                        call.setting(ReadSettings.WINDOW_ROWS)));
        return TableSource.open(RfcSystems.of(call), call.get(TABLE), options);
    }

    private static boolean isActual(String amounts) {
        return switch (amounts.toLowerCase(Locale.ROOT)) {
            case "actual" -> true;
            case "stored" -> false;
            default -> throw new IllegalArgumentException("AMOUNTS is 'stored' or 'actual', not '" + amounts + "'");
        };
    }
}
