package io.spile.connectors.table;

import io.spile.connectors.table.page.Region;
import io.spile.spi.scan.Prefetcher;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands key ranges to the threads of a partitioned read. While some are read, the next ones are being found. */
final class RangeQueue implements AutoCloseable {
    private final Prefetcher<List<Region>> rounds;
    private final Deque<Region> found = new ArrayDeque<>();
    private @Nullable Supplier<@Nullable List<Region>> started;
    private boolean ended;

    /** @param planner is started for the first range, since it may ask SAP. It gives some at a time, and then null */
    RangeQueue(Supplier<Supplier<@Nullable List<Region>>> planner) {
        this.rounds = new Prefetcher<>(() -> {
            if (started == null) {
                started = planner.get();
            }
            return started.get();
        });
    }

    /** Null after the last. */
    synchronized @Nullable Region next() {
        if (found.isEmpty() && !ended) {
            // Never on this thread: a round that failed ahead fails for every thread that asks, and skips no keys.
            rounds.fetchAhead();
            List<Region> round = rounds.next();
            ended = round == null;
            if (round != null) {
                found.addAll(round);
                rounds.fetchAhead();
            }
        }
        return found.poll();
    }

    @Override
    public void close() {
        rounds.close();
    }
}
