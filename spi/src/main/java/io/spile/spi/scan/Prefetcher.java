package io.spile.spi.scan;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Fetches the next item of a sequence on another thread, while the caller works on the last. */
public final class Prefetcher<T> implements AutoCloseable {
    private final Supplier<@Nullable T> source;
    private final ExecutorService thread = Threads.pool(1);
    private @Nullable Future<@Nullable T> ahead;

    public Prefetcher(Supplier<@Nullable T> source) {
        this.source = source;
    }

    /** The item that was fetched ahead, or else one that is fetched now. Once that has failed, it fails for good. */
    public @Nullable T next() {
        T item = ahead == null ? source.get() : Threads.await(ahead);
        ahead = null;
        return item;
    }

    /** Starts on the item that {@link #next} will give. */
    public void fetchAhead() {
        if (ahead == null) {
            ahead = thread.submit(source::get);
        }
    }

    /** Cancels what is being fetched, and waits until that has ended. */
    @Override
    public void close() {
        thread.shutdownNow();
        thread.close();
    }
}
