package io.spile.connectors.odp;

import io.spile.connectors.odp.xml.Layout;
import io.spile.connectors.rfc.ReadConnections;
import io.spile.rfc.Structure;
import io.spile.rfc.trace.Trace;
import io.spile.spi.scan.BatchReader;
import io.spile.spi.scan.Scan;
import io.spile.spi.scan.Split;
import io.spile.spi.scan.Threads;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** One full load. The scan that planned it has opened the request, and closes it. */
final class FullScan implements Scan {
    private static final Logger LOG = Trace.logger(FullScan.class);

    /** Closing is a courtesy to SAP, and must not hold up a cancel. */
    private static final Duration TIME_TO_CLOSE = Duration.ofSeconds(3);

    private final OdpSystem odp;
    private final Map<String, Object> openArguments;
    private final Layout layout;
    private final int lanes;
    private final ReadConnections connections;
    private final AtomicInteger finished = new AtomicInteger();
    private volatile @Nullable BigDecimal pointer;
    private volatile boolean readElsewhere;
    private @Nullable RuntimeException openFailure;
    private int planned;

    FullScan(OdpSystem odp, Map<String, Object> openArguments, Layout layout, int lanes) {
        this.odp = odp;
        this.openArguments = openArguments;
        this.layout = layout;
        this.lanes = lanes;
        this.connections = new ReadConnections(odp.rfc(), lanes);
    }

    @Override
    public synchronized @Nullable Split nextSplit() {
        return planned == lanes ? null : new Packages.Lane(request(), ++planned, lanes);
    }

    @Override
    public List<Split> allSplits() {
        readElsewhere = true;
        try {
            return Scan.super.allSplits();
        } finally {
            connections.closeIdle();
        }
    }

    @Override
    public BatchReader open(Split split) {
        return new Packages(odp, connections, (Packages.Lane) split, layout, finished::incrementAndGet);
    }

    @Override
    public int parallelism() {
        return lanes;
    }

    @Override
    public void close() {
        try (connections) {
            BigDecimal open = pointer;
            pointer = null;
            if (open != null) {
                awaitBriefly(
                        Thread.ofPlatform().daemon().name("spile-odp-close").start(() -> closeRequest(open)));
            }
        }
    }

    /** Every lane comes by here, and a failure must not make each start an extraction of its own. */
    private BigDecimal request() {
        if (openFailure != null) {
            throw openFailure;
        }
        BigDecimal open = pointer;
        if (open == null) {
            try {
                open = call(OdpModule.ODP_OPEN, openArguments).decimal("E_POINTER");
            } catch (RuntimeException e) {
                openFailure = e;
                throw e;
            }
            pointer = open;
        }
        return open;
    }

    private void closeRequest(BigDecimal open) {
        try {
            if (!readElsewhere || !confirmed(open)) {
                closeRequest(open, finished.get() < lanes);
            }
        } catch (RuntimeException e) {
            LOG.warn("The full load {} of {} stays open in SAP: {}", open, layout.subject(), e.getMessage());
        }
    }

    /** Only SAP knows whether other scans have fetched every package, and it refuses if not. */
    private boolean confirmed(BigDecimal open) {
        try {
            closeRequest(open, false);
            return true;
        } catch (OdpRefusal e) {
            return false;
        }
    }

    private void closeRequest(BigDecimal open, boolean failed) {
        call(OdpModule.ODP_CLOSE, Map.of("I_POINTER", open, "I_SUBSCRIBER_FAILED", failed ? "X" : ""));
    }

    private Structure call(OdpModule module, Map<String, ?> arguments) {
        return odp.with(connections, layout.subject(), caller -> caller.call(module, arguments));
    }

    private static void awaitBriefly(Thread closing) {
        boolean interrupted = Thread.interrupted();
        try {
            closing.join(TIME_TO_CLOSE);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        Threads.stop(List.of(closing));
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
