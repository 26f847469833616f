package io.spile.demo.server;

import io.spile.rfc.FunctionDescription;
import io.spile.rfc.trace.Trace;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.slf4j.Logger;

/** A gateway and its application server, on the loopback address alone. */
public final class RfcServer implements AutoCloseable {
    private static final Logger LOG = Trace.logger(RfcServer.class);

    private final Application application;
    private final Duration latency;
    private final AtomicLong conversations = new AtomicLong();
    private final LongAdder bytesSent = new LongAdder();
    private final LongAdder logonAttempts = new LongAdder();
    private final Listener listener;

    private RfcServer(int port, Application application, Duration latency) {
        this.application = application;
        this.latency = latency;
        this.listener = new Listener("demo-rfc", port, this::serve);
    }

    /** @param port 0 for any free one */
    public static RfcServer start(int port, Application application) {
        return start(port, application, Duration.ZERO);
    }

    /**
     * @param latency how long each call but the logon waits before it runs
     * @throws java.io.UncheckedIOException if the port is taken
     */
    public static RfcServer start(int port, Application application, Duration latency) {
        return new RfcServer(port, application, latency);
    }

    /** The modules that the server answers itself. The application's dictionary should know their types. */
    public static List<FunctionDescription> builtInFunctions() {
        return BuiltInFunctions.ALL;
    }

    /** The rows in which RFC_GET_FUNCTION_INTERFACE describes a function, with lengths in bytes. */
    public static List<Map<String, Object>> interfaceRows(FunctionDescription function) {
        return BuiltInFunctions.interfaceRows(function, false);
    }

    public int port() {
        return listener.port();
    }

    public long bytesSent() {
        return bytesSent.sum();
    }

    /** A client's close takes a moment to show here. */
    public int openConnections() {
        return listener.openConnections();
    }

    public long logonAttempts() {
        return logonAttempts.sum();
    }

    @Override
    public void close() {
        listener.close();
    }

    private void serve(Peer peer) throws IOException, InterruptedException {
        Gateway gateway = new Gateway(peer, conversations.incrementAndGet(), bytesSent);
        gateway.accept();
        Optional<byte[]> logon = gateway.receive();
        if (logon.isEmpty()) {
            return;
        }
        logonAttempts.increment();
        Optional<WorkProcess> loggedOn = WorkProcess.logOn(gateway, application, logon.get());
        if (loggedOn.isEmpty()) {
            return;
        }
        BlockingQueue<byte[]> calls = new ArrayBlockingQueue<>(1);
        Thread worker = Thread.currentThread();
        Thread reader = Thread.ofPlatform()
                .daemon()
                .name(worker.getName() + "-reader")
                .start(() -> read(peer, gateway, calls, worker));
        try (WorkProcess process = loggedOn.get()) {
            boolean goesOn = true;
            while (goesOn) {
                goesOn = process.call(calls.take(), latency);
            }
        } finally {
            reader.interrupt();
        }
    }

    /** Goes on reading while a function runs, to stop it when the client cancels or goes away. */
    private static void read(Peer peer, Gateway gateway, BlockingQueue<byte[]> calls, Thread worker) {
        try (peer) {
            for (Optional<byte[]> call = gateway.receive(); call.isPresent(); call = gateway.receive()) {
                calls.put(call.get());
            }
        } catch (IOException | InterruptedException e) {
            LOG.debug("A client is gone: {}", e.toString());
        } finally {
            worker.interrupt();
        }
    }
}
