package io.spile.connectors.bw;

import io.spile.connectors.bw.bics.Grid;
import io.spile.spi.scan.Batch;
import io.spile.spi.scan.BatchReader;
import io.spile.spi.scan.SingleScan;
import io.spile.spi.scan.Split;
import io.spile.spi.scan.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands the grids of a result over as batches, in BW's order. */
final class ResultScan extends SingleScan {
    private final ResultLayout layout;
    private final List<Integer> projection;
    private final Supplier<Pieces> pieces;
    private final List<Reader> readers = new CopyOnWriteArrayList<>();

    ResultScan(ResultLayout layout, List<Integer> projection, Supplier<Pieces> pieces) {
        this.layout = layout;
        this.projection = projection;
        this.pieces = pieces;
    }

    @Override
    public BatchReader open(Split split) {
        Reader reader = new Reader(pieces.get());
        readers.add(reader);
        return reader;
    }

    @Override
    public void close() {
        readers.forEach(Reader::close);
    }

    private final class Reader implements BatchReader {
        private final Pieces source;
        private @Nullable Grid grid;
        private int[] places = new int[0];
        private int position;

        Reader(Pieces source) {
            this.source = source;
        }

        @Override
        public synchronized @Nullable Batch next() {
            while (grid == null || position == grid.rowCount()) {
                grid = null; // So that two never have to fit in memory together.
                grid = source.next();
                if (grid == null) {
                    return null;
                }
                places = layout.header().placesIn(grid);
                position = 0;
            }
            int count = Math.min(Batch.MAX_ROWS, grid.rowCount() - position);
            List<Vector> vectors = new ArrayList<>();
            for (int column : projection) {
                vectors.add(layout.vector(column, grid, places, position, count));
            }
            position += count;
            return new Batch(count, vectors);
        }

        @Override
        public synchronized void close() {
            grid = null;
            source.close();
        }
    }
}
