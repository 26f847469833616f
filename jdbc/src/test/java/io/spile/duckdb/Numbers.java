package io.spile.duckdb;

import io.spile.spi.scan.Batch;
import io.spile.spi.scan.BatchReader;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.Scan;
import io.spile.spi.scan.ScanRequest;
import io.spile.spi.scan.Source;
import io.spile.spi.scan.SourceException;
import io.spile.spi.scan.Split;
import io.spile.spi.scan.Vector;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;

/** Counts upwards from 0 for some batches, and then ends, fails or hangs. */
final class Numbers implements Source {
    enum Then {
        END,
        FAIL,
        HANG
    }

    final AtomicInteger openScans = new AtomicInteger();
    final AtomicInteger batchesRead = new AtomicInteger();
    final CountDownLatch hanging = new CountDownLatch(1);
    private final int batches;
    private final Then then;

    Numbers(int batches, Then then) {
        this.batches = batches;
        this.then = then;
    }

    @Override
    public List<Column> columns() {
        return List.of(new Column("n", ColumnType.Simple.BIGINT));
    }

    @Override
    public Scan scan(ScanRequest request) {
        openScans.incrementAndGet();
        return new Counting();
    }

    private record Whole() implements Split {}

    private final class Counting implements Scan {
        private final AtomicBoolean planned = new AtomicBoolean();
        private final AtomicInteger done = new AtomicInteger();

        @Override
        public Split nextSplit() {
            return planned.getAndSet(true) ? null : new Whole();
        }

        @Override
        public BatchReader open(Split split) {
            return new BatchReader() {
                @Override
                public Batch next() {
                    return done.get() < batches ? batch(done.getAndIncrement()) : end();
                }

                @Override
                public void close() {}
            };
        }

        @Override
        public OptionalDouble progress() {
            return OptionalDouble.of(done.get() / (batches + 1.0));
        }

        @Override
        public void close() {
            openScans.decrementAndGet();
        }
    }

    private Batch batch(long index) {
        batchesRead.incrementAndGet();
        long[] values = LongStream.range(index * Batch.MAX_ROWS, (index + 1) * Batch.MAX_ROWS)
                .toArray();
        return new Batch(values.length, List.of(new Vector.Longs(values, new BitSet())));
    }

    private Batch end() {
        if (then == Then.FAIL) {
            throw new SourceException("The system hung up");
        }
        if (then == Then.HANG) {
            hanging.countDown();
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
                throw SourceException.cancelled(e);
            }
        }
        return null;
    }
}
