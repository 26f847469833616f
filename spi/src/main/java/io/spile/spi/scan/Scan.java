package io.spile.spi.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** One execution of a source. It owns the connections, and several threads may use it at once. */
public interface Scan extends AutoCloseable {
    /**
     * The next part of the result, or null after the last. Planning may have to ask the source, so splits come one at
     * a time, and the first can be read while the others are still being found.
     */
    @Nullable
    Split nextSplit();

    /**
     * In place of {@link #nextSplit}, for an engine that needs all splits before it reads any, and reads them with other
     * scans. This scan then holds no connection, but must stay open for as long as its splits may be read.
     */
    default List<Split> allSplits() {
        List<Split> splits = new ArrayList<>();
        for (Split split = nextSplit(); split != null; split = nextSplit()) {
            splits.add(split);
        }
        return splits;
    }

    /** Reads a split that this scan, or another of the same source and request, has planned. */
    BatchReader open(Split split);

    /** How many splits are worth reading at once. With one, the rows keep the source's order. */
    default int parallelism() {
        return 1;
    }

    /** The share that is done, from 0 to 1, where the source can tell. It never blocks. */
    default OptionalDouble progress() {
        return OptionalDouble.empty();
    }

    /** Whether no row that is still to come is lower than one that has come, in an order that the source has named. */
    default boolean isInOrder() {
        return false;
    }

    /** What the user should know about the rows, once the last has arrived. It may ask the source. */
    default List<String> notices() {
        return List.of();
    }

    /** Releases every connection before it returns. */
    @Override
    void close();
}
