package io.spile.sql.bw;

import io.spile.spi.Once;
import io.spile.spi.scan.Batch;
import io.spile.spi.scan.BatchReader;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.Scan;
import io.spile.spi.scan.ScanRequest;
import io.spile.spi.scan.Source;
import io.spile.spi.scan.Split;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source that also does something, once, when a statement really reads it: never for a prepare or an EXPLAIN. */
record OnExecution(Source source, Once<?> action) implements Source {
    @Override
    public List<Column> columns() {
        return source.columns();
    }

    @Override
    public Scan scan(ScanRequest request) {
        Scan scan = source.scan(request);
        return new Scan() {
            @Override
            public @Nullable Split nextSplit() {
                return scan.nextSplit();
            }

            /** The action waits for BW's answer, so that a state that BW refuses is not kept. */
            @Override
            public BatchReader open(Split split) {
                BatchReader reader = scan.open(split);
                return new BatchReader() {
                    @Override
                    public @Nullable Batch next() {
                        Batch batch = reader.next();
                        action.get();
                        return batch;
                    }

                    @Override
                    public void close() {
                        reader.close();
                    }
                };
            }

            @Override
            public void close() {
                scan.close();
            }
        };
    }
}
