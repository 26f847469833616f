package io.spile.connectors.table;

import static io.spile.spi.ValueType.BOOLEAN;
import static io.spile.spi.ValueType.UBIGINT;
import static io.spile.spi.ValueType.UINTEGER;

import io.spile.spi.Context;
import io.spile.spi.Setting;
import io.spile.spi.ValueType;
import java.util.List;

/** The settings that table reads obey. */
public final class ReadSettings {
    public static final Setting<Boolean> EXACT_TEXT = Setting.of(
            "spile_exact_text",
            BOOLEAN,
            false,
            "Reads UTCLONG and other time stamps with seven decimals, and DECFLOAT or Edm.Decimal without a fixed scale, as text with all their digits");
    public static final Setting<Boolean> INVALID_AS_NULL = Setting.of(
            "spile_invalid_as_null",
            BOOLEAN,
            false,
            "Reads what is no value of its type, such as the date 20230231, as NULL instead of failing");
    public static final Setting<Boolean> STRICT_TYPES = Setting.of(
            "erpl_rfc_strict_type_check",
            BOOLEAN,
            false,
            "Refuses a column of an unknown SAP type instead of reading it as text");
    static final Setting<Boolean> PUSHDOWN = Setting.of(
            "erpl_rfc_pushdown_filters",
            BOOLEAN,
            true,
            "Lets SAP filter by SQL's WHERE. The rows are the same either way");
    static final Setting<Long> FETCH_SIZE = Setting.of(
                    "erpl_rfc_fetch_size", UINTEGER, Transport.DEFAULT_FETCH_SIZE, "The default for fetch_size")
            .alsoNamed("erpl_rfc_read_table_batch_budget");
    static final Setting<Long> THREADS = Setting.of("erpl_rfc_max_threads", UINTEGER, 0L, "The default for threads");
    static final Setting<Long> PARTITIONS =
            Setting.of("erpl_rfc_partitions", UBIGINT, 0L, "The default for partitions");
    static final Setting<Long> WINDOW_ROWS = Setting.of(
            "erpl_rfc_partition_window_rows",
            UBIGINT,
            0L,
            "The most rows in a partition's key range; 0 means one page");

    static final Setting<String> MODULE = Setting.of(
                    "erpl_rfc_read_table_function",
                    ValueType.VARCHAR,
                    "",
                    "The default for read_table_function, unless the secret has one")
            .checkedBy(ReadOptions.DEFAULT::withReadModule);

    /** Those that decide on values, for ODP too. */
    public static final List<Setting<?>> OF_VALUES = List.of(EXACT_TEXT, INVALID_AS_NULL, STRICT_TYPES);

    public static final List<Setting<?>> ALL = List.of(
            EXACT_TEXT, INVALID_AS_NULL, STRICT_TYPES, PUSHDOWN, MODULE, FETCH_SIZE, THREADS, PARTITIONS, WINDOW_ROWS);

    private ReadSettings() {}

    /** What the settings make of SAP's values. Amounts stay as stored. */
    public static ReadOptions.Values values(Context context) {
        return values(context, false);
    }

    static ReadOptions.Values values(Context context, boolean actualAmounts) {
        return new ReadOptions.Values(
                actualAmounts,
                context.setting(EXACT_TEXT),
                context.setting(INVALID_AS_NULL),
                context.setting(STRICT_TYPES));
    }
}
