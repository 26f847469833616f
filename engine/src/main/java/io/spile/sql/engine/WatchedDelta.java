package io.spile.sql.engine;

import io.spile.spi.scan.Batch;
import io.spile.spi.scan.BatchReader;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.Scan;
import io.spile.spi.scan.ScanRequest;
import io.spile.spi.scan.Source;
import io.spile.spi.scan.SourceException;
import io.spile.spi.scan.Split;
import io.spile.sql.catalogue.Delta;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The source of a delta. It can be scanned once, when that is allowed, and knows whether the scan reached its end. */
final class WatchedDelta implements Source {
    private final String function;
    private final Delta delta;
    private final Source source;
    private final AtomicBoolean scanned = new AtomicBoolean();
    private final AtomicInteger unfinishedSplits = new AtomicInteger();
    private volatile boolean allowed;
    private volatile boolean planned;

    WatchedDelta(String function, Delta delta) {
        this.function = function;
        this.delta = delta;
        this.source = delta.source();
    }

    String function() {
        return function;
    }

    Delta delta() {
        return delta;
    }

    void allow() {
        allowed = true;
    }

    boolean wasReadToItsEnd() {
        return planned && unfinishedSplits.get() == 0;
    }

    @Override
    public List<Column> columns() {
        return source.columns();
    }

    @Override
    public Scan scan(ScanRequest request) {
        if (!allowed) {
            throw new SourceException(function + " consumes changes, so the statement must call it itself, and not"
                    + " through a view, a macro, EXECUTE or PIVOT. Store its rows in a table first");
        }
        if (scanned.getAndSet(true)) {
            throw new SourceException("This statement would read the same delta of " + function
                    + " twice. Read it once, in a MATERIALIZED CTE or into a table");
        }
        // A subscription outlasts this statement, and must not be narrowed by its WHERE.
        return new WatchedScan(source.scan(new ScanRequest(request.projection(), Predicate.ALWAYS)));
    }

    private final class WatchedScan implements Scan {
        private final Scan scan;

        WatchedScan(Scan scan) {
            this.scan = scan;
        }

        @Override
        public @Nullable Split nextSplit() {
            Split split = scan.nextSplit();
            if (split == null) {
                planned = true;
            } else {
                unfinishedSplits.incrementAndGet();
            }
            return split;
        }

        @Override
        public BatchReader open(Split split) {
            BatchReader reader = scan.open(split);
            return new BatchReader() {
                @Override
                public @Nullable Batch next() {
                    Batch batch = reader.next();
                    if (batch == null) {
                        unfinishedSplits.decrementAndGet();
                    }
                    return batch;
                }

                @Override
                public void close() {
                    reader.close();
                }
            };
        }

        @Override
        public OptionalDouble progress() {
            return scan.progress();
        }

        @Override
        public void close() {
            scan.close();
        }
    }
}
