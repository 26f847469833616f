package io.spile.spi.scan;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a source needs to end its helper threads cleanly. */
public final class Threads {
    private Threads() {}

    /** Interrupts the threads and waits for them, even if this thread was cancelled itself: they hold connections. */
    public static void stop(Collection<Thread> threads) {
        threads.forEach(Thread::interrupt);
        boolean interrupted = false;
        for (Thread thread : threads) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Applies the work to all inputs, some at once. The first failure stops the rest, and no thread is left. */
    public static <T, R> List<R> map(List<T> inputs, int atOnce, Function<T, R> work) {
        if (atOnce == 1 || inputs.size() <= 1) {
            return inputs.stream().map(work).toList();
        }
        try (ExecutorService executor = pool(atOnce)) {
            try {
                List<Future<R>> results = inputs.stream()
                        .map(input -> executor.submit(() -> work.apply(input)))
                        .toList();
                return results.stream().map(Threads::await).toList();
            } finally {
                executor.shutdownNow();
            }
        }
    }

    static ExecutorService pool(int threads) {
        return Executors.newFixedThreadPool(
                threads, Thread.ofPlatform().daemon().name("spile-read").factory());
    }

    static <T extends @Nullable Object> T await(Future<T> result) {
        try {
            return result.get();
        } catch (InterruptedException e) {
            throw SourceException.cancelled(e);
        } catch (ExecutionException e) {
            throw unchecked(Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    /** What another thread threw, ready to be thrown on this one with its message intact. */
    public static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return failure instanceof RuntimeException runtime
                ? runtime
                : new SourceException("The read was cancelled", failure);
    }
}
