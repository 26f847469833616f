package io.spile.connectors.bw;

import io.spile.connectors.bw.bics.CellBudget;
import io.spile.connectors.rfc.RfcSystems;
import io.spile.connectors.trace.Traces;
import io.spile.rfc.RfcSystem;
import io.spile.spi.Request;
import io.spile.spi.Setting;
import io.spile.spi.ValueType;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The settings {@code erpl_bics_*}. */
public final class BwSettings {
    private static final Pattern SIZE = Pattern.compile("([0-9]+(?:\\.[0-9]*)?) *(%|B|BYTES?|[KMGTP](?:I?B)?)");

    private static final Setting<Boolean> TRACE =
            Setting.of("erpl_bics_trace", ValueType.BOOLEAN, false, "Traces what the BW functions do into bics.log");
    private static final Setting<String> TRACE_FOLDER = Setting.of(
                    "erpl_bics_trace_dir", ValueType.VARCHAR, "./trace", "The folder for bics.log")
            .checkedBy(BwSettings::folder);
    private static final Setting<String> MEMORY = Setting.of(
                    "erpl_bics_max_result_memory",
                    ValueType.VARCHAR,
                    "",
                    "The memory for one result, such as '8GB' or '50%' of the Java heap; empty means memory_limit, but"
                            + " at most three quarters of the heap")
            .checkedBy(BwSettings::checkSize);
    private static final Setting<Long> CELLS = Setting.of(
                    "erpl_bics_max_data_cells",
                    ValueType.BIGINT,
                    0L,
                    "The most cells in one result; 0 means one for each 128 bytes of that memory")
            .checkedBy(BwSettings::checkCells);

    public static final List<Setting<?>> ALL = List.of(MEMORY, CELLS, TRACE, TRACE_FOLDER);

    private BwSettings() {}

    /** The system of a BW function, whose work is traced from here on if the settings say so. */
    public static RfcSystem system(Request request) {
        trace(request);
        return RfcSystems.of(request);
    }

    public static void trace(Request request) {
        if (request.setting(TRACE)) {
            Traces.traceInto(request, folder(request.setting(TRACE_FOLDER)), "bics");
        }
    }

    public static CellBudget budget(Request request) {
        if (request.setting(CELLS) > 0) {
            return CellBudget.ofCells(request.setting(CELLS));
        }
        long fallback = Math.min(
                CellBudget.heapShare(),
                bytes(request.setting(Setting.MEMORY_LIMIT)).orElse(Long.MAX_VALUE));
        return CellBudget.ofMemory(bytes(request.setting(MEMORY)).orElse(fallback));
    }

    private static Optional<Long> bytes(String size) {
        Matcher parts = SIZE.matcher(size.strip().toUpperCase(Locale.ROOT));
        if (!parts.matches()) {
            return Optional.empty();
        }
        String unit = parts.group(2);
        double factor = unit.equals("%")
                ? Runtime.getRuntime().maxMemory() / 100.0
                : Math.pow(unit.contains("I") ? 1024 : 1000, "BKMGTP".indexOf(unit.charAt(0)));
        return Optional.of((long) (Double.parseDouble(parts.group(1)) * factor));
    }

    private static Path folder(String name) {
        return Path.of(name);
    }

    private static void checkSize(String size) {
        if (!size.isBlank() && bytes(size).isEmpty()) {
            throw new IllegalArgumentException(
                    "erpl_bics_max_result_memory is a size such as '8GB', '512MiB' or '50%', not '" + size + "'");
        }
    }

    private static void checkCells(long cells) {
        if (cells < 0) {
            throw new IllegalArgumentException("erpl_bics_max_data_cells cannot be negative; 0 follows the memory");
        }
    }
}
