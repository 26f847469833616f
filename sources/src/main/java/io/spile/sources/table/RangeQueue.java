package io.spile.sources.table;

import io.spile.sources.scan.Prefetcher;
import io.spile.sources.table.page.Partitioner;
import io.spile.sources.table.page.Region;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands key ranges to the threads of a partitioned read. While some are read, the next ones are being found. */
final class RangeQueue implements AutoCloseable {
    private final Prefetcher<List<Region>> rounds;
    private final Deque<Region> found = new ArrayDeque<>();
    private boolean ended;

    RangeQueue(Partitioner partitioner) {
        this.rounds = new Prefetcher<>(partitioner::next);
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
