package io.spile.demo.reader;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** Counts and logs what the table readers of one system are asked to do. */
public final class ReadMonitor {
    private static final int LOGGED_CALLS = 1000;

    private final Deque<TableCall> recent = new ArrayDeque<>();
    private final Deque<String> dumps = new ArrayDeque<>();
    private final Deque<String> countedTables = new ArrayDeque<>();
    private final Deque<String> auditEvents = new ArrayDeque<>();
    private volatile Consumer<TableCall> hook = _ -> {};
    private long calls;
    private long rowsRead;

    public void beforeEachCall(Consumer<TableCall> action) {
        hook = action;
    }

    public synchronized long calls() {
        return calls;
    }

    public synchronized long rowsRead() {
        return rowsRead;
    }

    /** Oldest first. */
    public synchronized List<TableCall> recentCalls() {
        return List.copyOf(recent);
    }

    public synchronized List<String> dumps() {
        return List.copyOf(dumps);
    }

    public synchronized List<String> auditEvents() {
        return List.copyOf(auditEvents);
    }

    public synchronized List<String> countedTables() {
        return List.copyOf(countedTables);
    }

    /** @param rows those that had to be read for it */
    public synchronized void counted(String table, long rows) {
        append(countedTables, table);
        rowsRead += rows;
    }

    public synchronized void reset() {
        recent.clear();
        dumps.clear();
        auditEvents.clear();
        countedTables.clear();
        calls = 0;
        rowsRead = 0;
    }

    void starting(TableCall call) {
        log(call);
        hook.accept(call);
    }

    synchronized void read(long rows) {
        rowsRead += rows;
    }

    synchronized void audited(String clause) {
        append(auditEvents, clause);
    }

    synchronized void dumped(String runtimeError) {
        append(dumps, runtimeError);
    }

    private synchronized void log(TableCall call) {
        calls++;
        append(recent, call);
    }

    private static <T> void append(Deque<T> log, T entry) {
        if (log.size() == LOGGED_CALLS) {
            log.removeFirst();
        }
        log.addLast(entry);
    }
}
