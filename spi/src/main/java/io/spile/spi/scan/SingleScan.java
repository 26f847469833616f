package io.spile.spi.scan;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A scan of one split, for rows that cannot be read apart. */
public abstract class SingleScan implements Scan {
    private record Whole() implements Split {}

    private final AtomicBoolean planned = new AtomicBoolean();

    /** A scan that holds nothing but its reader. */
    public static Scan of(Supplier<BatchReader> reader) {
        return new SingleScan() {
            @Override
            public BatchReader open(Split split) {
                return reader.get();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public final @Nullable Split nextSplit() {
        return planned.getAndSet(true) ? null : new Whole();
    }
}
