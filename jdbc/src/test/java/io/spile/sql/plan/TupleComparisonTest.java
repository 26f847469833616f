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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            UPDATE t SET n = 1, (code, day) = ('07', '2026-01-09') WHERE (code, digits) = (1000, 400) # SELECT count(*) FROM t WHERE code = '07'
            MERGE INTO t USING (SELECT '1000' AS c) u ON (code, digits) = (c, 400) WHEN MATCHED THEN UPDATE SET n = 1, (code, digits) = ('x', 'y') # SELECT sum(n) FROM t
            CREATE MACRO m(x) AS TABLE FROM query_table(x) WHERE (code, flag) IN ((1000, 1)) # SELECT count(*) FROM m('t')
            CREATE TABLE p AS PIVOT (SELECT n FROM t WHERE (code, digits) IN ((1000, 400), ('US02', 17))) ON n USING count(*) # FROM p
            CREATE TABLE u AS SELECT '1000' AS code, '2026-1-5' AS day # SELECT count(*) FROM t WHERE NOT EXISTS (FROM u WHERE (code, day) = ('1000', '2026-01-05')) AND (code, day) = ('1000', '2026-1-5')
            """)
    void eachStatementFindsItsOneRow(String statement, String query) throws SQLException {
        assertThat(after(statement, query)).containsExactly(1L);
    }

    @Test
    void aLongChainIsNoMoreThanOneComparison() throws SQLException {
        String chain = IntStream.range(0, 200)
                .mapToObj("(code, day) = ('%d', '2026-1-5')"::formatted)
                .collect(joining(" OR "));

        assertThat(after("UPDATE t SET code = '199' WHERE flag", "SELECT count(*) FROM t WHERE " + chain))
                .containsExactly(1L);
    }

    private static List<Long> after(String statement, String query) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:spile:")) {
            Queries.run(
                    connection,
                    "CREATE TABLE t AS FROM (VALUES ('1000', '0400', DATE '2026-01-05', 0, true), ('US01', '0017', DATE '2026-02-05', 0, false)) v(code, digits, day, n, flag)");
            Queries.run(connection, statement);
            return Queries.rows(connection, query, row -> row.getLong(1));
        }
    }
}
