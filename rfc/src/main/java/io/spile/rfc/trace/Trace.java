package io.spile.rfc.trace;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.Logger;
import org.slf4j.event.Level;

/**
 * A trace that is running. slf4j has one provider, which is the application's to choose and offers no way to listen in.
 * So Spile's loggers write both to that provider and to the traces.
 */
public final class Trace implements AutoCloseable {
    /** Process-wide, as loggers are. */
    private static final List<Trace> RUNNING = new CopyOnWriteArrayList<>();

    /** Takes one line at a time, from any thread. Where running traces have equal sinks, only one gets the line. */
    public interface Sink {
        void write(String line) throws IOException;
    }

    private final Level level;
    private final Sink sink;

    private Trace(Level level, Sink sink) {
        this.level = level;
        this.sink = sink;
    }

    /** Use this in place of slf4j's {@code LoggerFactory}. Never log a credential, at any level. */
    public static Logger logger(Class<?> owner) {
        return new TracingLogger(owner.getName());
    }

    /** Sends what any thread logs at this level or a graver one to the sink, until the trace is closed. */
    public static Trace start(Level level, Sink sink) {
        Trace trace = new Trace(level, sink);
        RUNNING.add(trace);
        return trace;
    }

    /** Waits for a line that another thread is writing, so that the sink is left alone once this returns. */
    @Override
    public void close() {
        synchronized (Trace.class) {
            RUNNING.remove(this);
        }
    }

    static boolean wants(Level level) {
        return !RUNNING.isEmpty() && RUNNING.stream().anyMatch(trace -> trace.takes(level));
    }

    static synchronized void write(Level level, String line) {
        RUNNING.stream()
                .filter(trace -> trace.takes(level))
                .map(trace -> trace.sink)
                .distinct()
                .toList()
                .forEach(sink -> write(sink, line));
    }

    /** A full disk ends the trace, not the work that is being traced. */
    private static void write(Sink sink, String line) {
        try {
            sink.write(line);
        } catch (IOException e) {
            RUNNING.removeIf(trace -> trace.sink.equals(sink));
            System.err.println("Warning: the trace has stopped. " + e.getMessage());
        }
    }

    private boolean takes(Level logged) {
        return logged.toInt() >= level.toInt();
    }
}
