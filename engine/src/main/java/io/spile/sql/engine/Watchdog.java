package io.spile.sql.engine;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Stops an execution that was cancelled, or that has kept its caller waiting too long. It keeps on stopping it until
 * it has ended, since DuckDB forgets an interrupt that comes before the statement has begun.
 */
final class Watchdog implements AutoCloseable {
    private static final Duration INTERVAL = Duration.ofMillis(20);

    enum Verdict {
        CANCELLED,
        TIMED_OUT
    }

    private final Duration timeout;
    private final Runnable stop;
    private volatile @Nullable Verdict verdict;
    private volatile boolean waiting;
    private volatile long waitingSince;
    private volatile boolean closed;
    private volatile boolean started;

    /** @param timeout zero for none */
    Watchdog(Duration timeout, Runnable stop) {
        this.timeout = timeout;
        this.stop = stop;
    }

    /** The caller starts to wait. The time that it spends between the rows of a streaming result does not count. */
    void enter() {
        if (timeout.isPositive()) {
            waitingSince = System.nanoTime();
            waiting = true;
            start();
        }
    }

    void leave() {
        if (waiting) {
            waiting = false;
        }
    }

    void cancel() {
        if (verdict == null) {
            verdict = Verdict.CANCELLED;
        }
        start();
    }

    @Nullable
    Verdict verdict() {
        return verdict;
    }

    Duration timeout() {
        return timeout;
    }

    /** Once this returns, nothing is stopped any more: the connection may go on to its next statement. */
    @Override
    public synchronized void close() {
        closed = true;
    }

    private void start() {
        if (!started) {
            started = true;
            Thread.ofPlatform().daemon().name("spile-watchdog").start(this::watch);
        }
    }

    private void watch() {
        while (check()) {
            LockSupport.parkNanos(INTERVAL.toNanos());
        }
    }

    private synchronized boolean check() {
        if (closed) {
            return false;
        }
        if (verdict == null && waiting && System.nanoTime() - waitingSince > timeout.toNanos()) {
            verdict = Verdict.TIMED_OUT;
        }
        if (verdict != null) {
            stop.run();
        }
        return true;
    }
}
