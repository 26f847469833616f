package io.spile.connectors.trace;

import static io.spile.spi.ValueType.BIGINT;
import static io.spile.spi.ValueType.BOOLEAN;
import static io.spile.spi.ValueType.VARCHAR;

import io.spile.spi.Setting;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.slf4j.event.Level;

/** The settings {@code erpl_trace_*}. */
public final class TraceSettings {
    enum Output {
        CONSOLE,
        FILE,
        BOTH
    }

    public static final Setting<Boolean> ENABLED =
            Setting.of("erpl_trace_enabled", BOOLEAN, false, "Traces what the statements of this connection do");
    public static final Setting<String> LEVEL = Setting.of(
                    "erpl_trace_level", VARCHAR, "INFO", "TRACE, DEBUG, INFO, WARN, ERROR or NONE")
            .checkedBy(TraceSettings::checkLevel);
    public static final Setting<String> OUTPUT = Setting.of(
                    "erpl_trace_output", VARCHAR, "console", "'console', which is standard error, 'file' or 'both'")
            .checkedBy(TraceSettings::output);
    public static final Setting<String> FOLDER = Setting.of(
                    "erpl_trace_file_path", VARCHAR, TraceOptions.DEFAULT_FOLDER, "The folder for spile.log")
            .checkedBy(TraceSettings::folder);
    public static final Setting<Long> MAX_BYTES = Setting.of(
                    "erpl_trace_max_file_size", BIGINT, 0L, "The most bytes in spile.log; 0 means no limit")
            .checkedBy(TraceSettings::checkSize);
    public static final Setting<Boolean> ROTATION = Setting.of(
            "erpl_trace_rotation",
            BOOLEAN,
            false,
            "Starts a new file when spile.log is full; if off, the trace stops there");

    private TraceSettings() {}

    static Optional<Level> level(String name) {
        checkLevel(name);
        return upper(name).equals("NONE") ? Optional.empty() : Optional.of(Level.valueOf(upper(name)));
    }

    static Output output(String name) {
        if (!upper(name).matches("CONSOLE|FILE|BOTH")) {
            throw new IllegalArgumentException("erpl_trace_output is 'console', 'file' or 'both', not '" + name + "'");
        }
        return Output.valueOf(upper(name));
    }

    static Path folder(String name) {
        return Path.of(name);
    }

    private static void checkLevel(String name) {
        if (!upper(name).matches("TRACE|DEBUG|INFO|WARN|ERROR|NONE")) {
            throw new IllegalArgumentException(
                    "erpl_trace_level is TRACE, DEBUG, INFO, WARN, ERROR or NONE, not '" + name + "'");
        }
    }

    private static void checkSize(long bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException("erpl_trace_max_file_size cannot be negative; 0 means no limit");
        }
    }

    private static String upper(String name) {
        return name.strip().toUpperCase(Locale.ROOT);
    }
}
