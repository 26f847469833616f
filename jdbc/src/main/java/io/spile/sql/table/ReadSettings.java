package io.spile.sql.table;

import static io.spile.sql.catalogue.SqlType.BOOLEAN;
import static io.spile.sql.catalogue.SqlType.UBIGINT;
import static io.spile.sql.catalogue.SqlType.UINTEGER;

import io.spile.sources.table.ReadOptions;
import io.spile.sources.table.Transport;
import io.spile.sql.catalogue.Call;
import io.spile.sql.catalogue.Secret;
import io.spile.sql.catalogue.Setting;
import io.spile.sql.catalogue.SqlType;
import io.spile.sql.rfc.RfcSecret;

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
                    SqlType.VARCHAR,
                    "",
                    "The default for read_table_function, unless the secret has one")
            .checkedBy(ReadOptions.DEFAULT::withReadModule);

    private ReadSettings() {}

    /** What the settings make of SAP's values. Amounts stay as stored. */
    public static ReadOptions.Values values(Call call) {
        return new ReadOptions.Values(
                false, call.setting(EXACT_TEXT), call.setting(INVALID_AS_NULL), call.setting(STRICT_TYPES));
    }

    /** The reader of tables that a secret names, or else the setting. Empty leaves the choice to Spile. */
    public static String module(Call call, Secret secret) {
        return secret.fields().getOrDefault(RfcSecret.READ_MODULE, call.setting(MODULE));
    }

    /** How rows travel if no parameter says otherwise. */
    public static Transport transport(Call call) {
        return new Transport(
                call.setting(PUSHDOWN),
                call.setting(FETCH_SIZE),
                call.setting(THREADS),
                call.setting(PARTITIONS),
                call.setting(WINDOW_ROWS));
    }
}
