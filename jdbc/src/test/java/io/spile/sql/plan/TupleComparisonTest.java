package io.spile.sql.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.spile.sql.state.Queries;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TupleComparisonTest {
    private record Column(String name, List<String> values) {}

    /** A list that mixes numbers and text is all numbers to DuckDB, so each text column has values of one kind. */
    private static final List<Column> COLUMNS = List.of(
            new Column("digits", List.of("0", "7", "70", "14 / 2", "70.0")),
            new Column("digits", List.of("'007'", "'7'", "lpad('70', 3, '0')")),
            new Column("whole", List.of("0", "'007'", "'70'", "7.0", "-7")),
            new Column("amount", List.of("'0.5'", "'-07.50'", "70", "0.50", "'70'")),
            new Column("day", List.of("'2026-1-5'", "'2026-01-15'", "DATE '2026-01-05'")));

    @Test
    void tuplesAreEqualWhereTheirPartsAre() throws SQLException {
        Random random = new Random(1);
        try (Connection connection = DriverManager.getConnection("jdbc:spile:")) {
            Queries.run(connection, """
                    CREATE TABLE t AS FROM (VALUES ('000'), ('007'), ('070'), ('7')) a(digits), (VALUES (0), (7), (-7), (70)) b(whole),
                        (VALUES (0.50), (-7.50), (70.00)) c(amount), (VALUES (DATE '2026-01-05'), (DATE '2026-01-15')) d(day)""");
            for (int trial = 0; trial < 150; trial++) {
                List<Column> columns = Stream.generate(() -> any(random, COLUMNS))
                        .limit(random.nextInt(2, 4))
                        .toList();
                List<List<String>> tuples = Stream.generate(() -> columns.stream()
                                .map(column -> any(random, column.values))
                                .toList())
                        .limit(random.nextInt(1, 4))
                        .toList();
                String together = tuple(columns.stream().map(Column::name).toList()) + " IN "
                        + tuple(tuples.stream().map(TupleComparisonTest::tuple).toList());
                String apart = tuples.stream()
                        .map(tuple -> IntStream.range(0, tuple.size())
                                .mapToObj(at -> columns.get(at).name + " = " + tuple.get(at))
                                .collect(joining(" AND ")))
                        .collect(joining(" OR "));

                assertThat(rowsWhere(connection, together)).as(together).isEqualTo(rowsWhere(connection, apart));
            }
        }
    }

    private static List<Long> rowsWhere(Connection connection, String condition) throws SQLException {
        return Queries.rows(
                connection, "SELECT rowid FROM t WHERE " + condition + " ORDER BY 1", row -> row.getLong(1));
    }

    private static String tuple(List<String> parts) {
        return "(" + String.join(", ", parts) + ")";
    }

    private static <T> T any(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
