package io.spile.spi.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a small source whole, as the Java values that {@link ColumnType} names. */
public final class Rows {
    private Rows() {}

    public static List<List<@Nullable Object>> of(Source source) {
        return of(source, Predicate.ALWAYS);
    }

    /** A superset of the rows that meet the predicate. */
    public static List<List<@Nullable Object>> of(Source source, Predicate predicate) {
        List<Column> columns = source.columns();
        ScanRequest request =
                new ScanRequest(IntStream.range(0, columns.size()).boxed().toList(), predicate);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        try (ScanReader reader = new ScanReader(source.scan(request))) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                for (int row = 0; row < batch.rowCount(); row++) {
                    List<@Nullable Object> values = new ArrayList<>(columns.size());
                    for (int column = 0; column < columns.size(); column++) {
                        values.add(Vectors.get(
                                columns.get(column).type(), batch.vectors().get(column), row));
                    }
                    rows.add(values);
                }
            }
        }
        return rows;
    }
}
