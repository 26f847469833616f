package io.spile.pipeline.resource;

import io.spile.sources.scan.Batch;
import io.spile.sources.scan.BatchReader;
import io.spile.sources.scan.Column;
import io.spile.sources.scan.Scan;
import io.spile.sources.scan.ScanRequest;
import io.spile.sources.scan.SingleScan;
import io.spile.sources.scan.Source;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows that are on their way already, as a source that DuckDB can scan once. Whoever opened them closes them. */
public final class Feed implements Source {
    private final List<Column> columns;
    private final Supplier<@Nullable Batch> batches;
    private final AtomicBoolean isScanned = new AtomicBoolean();

    public Feed(List<Column> columns, Supplier<@Nullable Batch> batches) {
        this.columns = columns;
        this.batches = batches;
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public Scan scan(ScanRequest request) {
        if (isScanned.getAndSet(true)) {
            throw new IllegalStateException("These rows can be scanned only once");
        }
        return SingleScan.of(() -> new Projected(batches, request.projection()));
    }

    private record Projected(Supplier<@Nullable Batch> batches, List<Integer> projection) implements BatchReader {
        @Override
        public @Nullable Batch next() {
            Batch batch = batches.get();
            return batch == null
                    ? null
                    : new Batch(
                            batch.rowCount(),
                            projection.stream().map(batch.vectors()::get).toList());
        }

        @Override
        public void close() {}
    }
}
