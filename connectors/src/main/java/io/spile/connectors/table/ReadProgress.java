package io.spile.connectors.table;

import io.spile.connectors.rfc.ReadConnections;
import io.spile.connectors.table.clause.RowFilter;
import io.spile.connectors.table.page.Page;
import io.spile.connectors.table.page.TableRead;
import io.spile.rfc.AbapException;
import io.spile.rfc.AbapFailure;
import io.spile.rfc.Call;
import io.spile.rfc.trace.Trace;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;

/** How far a read has got. Counting costs SAP a table scan, so only a long read that someone watches has it done. */
final class ReadProgress {
    static final String MODULE = "EM_GET_NUMBER_OF_ENTRIES";

    private static final Logger LOG = Trace.logger(ReadProgress.class);
    private static final long LONG_READ_ROWS = 20_000;

    private final TableRead read;
    private final ReadConnections connections;
    private final AtomicLong done = new AtomicLong();
    private final AtomicBoolean mayCount;
    private volatile boolean watched;
    private volatile long total;
    private volatile boolean inKeyOrder = true;

    ReadProgress(TableRead read, ReadConnections connections, long maxRows) {
        this.read = read;
        this.connections = connections;
        this.total = maxRows;
        // The module takes no condition, counts no CDS view, and counts a pooled or cluster table by reading it.
        this.mayCount = new AtomicBoolean(maxRows == 0
                && read.filter().equals(RowFilter.NONE)
                && read.table().isTransparent());
    }

    /** For the first rows of a page, as they are delivered. */
    void add(Page page, int rows) {
        // Rows whose key came cut may have been sorted by its start alone.
        if (page.region().isParted() || !page.layout().exactKey()) {
            inKeyOrder = false;
        }
        if (done.addAndGet(rows) >= LONG_READ_ROWS && watched && mayCount.getAndSet(false)) {
            count();
        }
    }

    long rows() {
        return done.get();
    }

    boolean isInKeyOrder() {
        return inKeyOrder;
    }

    OptionalDouble share() {
        watched = true;
        return total > 0 ? OptionalDouble.of(Math.min(1, (double) done.get() / total)) : OptionalDouble.empty();
    }

    private void count() {
        try {
            Call call = Call.of(connections.describe(MODULE))
                    .with("IT_TABLES", List.of(Map.of("TABNAME", read.table().name())));
            total = connections.with(connection -> connection.call(call)).table("IT_TABLES").stream()
                    .mapToLong(table -> table.integer("TABROWS"))
                    .sum();
        } catch (AbapException | AbapFailure e) {
            LOG.info("No progress for {}: {}", read.table().name(), e.getMessage());
        }
    }
}
