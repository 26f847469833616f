package io.spile.sql.compat;

import static io.spile.spi.ValueType.BOOLEAN;
import static io.spile.spi.ValueType.UINTEGER;
import static io.spile.spi.ValueType.VARCHAR;

import io.spile.spi.Setting;
import io.spile.sql.catalogue.CustomType;
import io.spile.sql.catalogue.Feature;
import java.util.List;

/** ERPL's types, and those of its settings that have nothing to act on here. */
public final class ErplCompatibility {
    private static final String NO_TELEMETRY = "No effect: Spile has no telemetry";
    private static final String NO_COLUMN_CONNECTIONS = "No effect: a read keeps its few connections until it ends";

    public static final Feature FEATURE = Feature.of(
            "erpl",
            "For scripts written for ERPL",
            new CustomType("BICS_RETURN", "What a step of a BW query returns", List.of("DESCRIBE", "RESULT")),
            new CustomType("BICS_OPERATION", "How a BW axis or filter is changed", List.of("SET", "ADD", "REMOVE")),
            new CustomType(
                    "ODP_REPLICATION_MODE", "The mode of an ODP extraction", List.of("FULL", "DELTA", "RECOVER")),
            Setting.of("erpl_telemetry_enabled", BOOLEAN, false, NO_TELEMETRY),
            Setting.of("erpl_telemetry_key", VARCHAR, "", NO_TELEMETRY),
            Setting.of("erpl_rfc_persistent_connections", BOOLEAN, true, NO_COLUMN_CONNECTIONS),
            Setting.of("erpl_rfc_max_persistent_connections", UINTEGER, 16L, NO_COLUMN_CONNECTIONS),
            Setting.of("erpl_bics_stream_result_tables", BOOLEAN, true, "No effect: it tunes ERPL's use of SAP's SDK"));

    private ErplCompatibility() {}
}
