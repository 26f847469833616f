package io.spile.connectors.bw;

import io.spile.connectors.bw.bics.Grid;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The grids that make up one result, for one thread at a time. */
interface Pieces extends AutoCloseable {
    /** Null after the last. */
    @Nullable
    Grid next();

    @Override
    default void close() {}

    static Pieces one(Supplier<Grid> grid) {
        AtomicBoolean taken = new AtomicBoolean();
        return () -> taken.getAndSet(true) ? null : grid.get();
    }
}
