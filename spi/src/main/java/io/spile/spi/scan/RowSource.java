package io.spile.spi.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A source whose rows come from one call and fit in memory. The call is made once for each scan, when the rows are
 * first needed, so it may have side effects.
 *
 * @param rows each holds a value for every column, of the class that its {@link ColumnType} names
 */
public record RowSource(List<Column> columns, Supplier<List<List<@Nullable Object>>> rows) implements Source {
    public RowSource {
        columns = List.copyOf(columns);
    }

    @Override
    public Scan scan(ScanRequest request) {
        return SingleScan.of(() -> new Reader(rows.get(), columns, request.projection()));
    }

    private static final class Reader implements BatchReader {
        private final List<List<@Nullable Object>> rows;
        private final List<Column> columns;
        private final List<Integer> projection;
        private int position;

        Reader(List<List<@Nullable Object>> rows, List<Column> columns, List<Integer> projection) {
            this.rows = rows;
            this.columns = columns;
            this.projection = projection;
        }

        @Override
        public @Nullable Batch next() {
            int count = Math.min(Batch.MAX_ROWS, rows.size() - position);
            if (count == 0) {
                return null;
            }
            List<Vector> vectors = new ArrayList<>();
            for (int column : projection) {
                List<@Nullable Object> values = new ArrayList<>(count);
                rows.subList(position, position + count).forEach(row -> values.add(row.get(column)));
                vectors.add(Vectors.of(columns.get(column).type(), values));
            }
            position += count;
            return new Batch(count, vectors);
        }

        @Override
        public void close() {}
    }
}
