package io.spile.connectors.trace;

import io.spile.spi.Scope;
import java.nio.file.Path;

/** What the pragmas have set, for all connections to one database. */
public final class TraceOptions {
    public static final String DEFAULT_FOLDER = "trace";
    public static final long MEGABYTE = 1L << 20;

    public volatile long level;
    public volatile Path folder = Path.of(DEFAULT_FOLDER);
    public volatile long maxBytes = 20 * MEGABYTE;
    public volatile long maxFiles = 10;

    public static TraceOptions of(Scope database) {
        return database.get(TraceOptions.class, TraceOptions::new);
    }

    public TraceFile file() {
        return new TraceFile(folder, "rfc", maxBytes, maxFiles);
    }
}
