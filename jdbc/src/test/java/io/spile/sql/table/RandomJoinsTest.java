package io.spile.sql.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.spile.demo.Generation;
import io.spile.jdbc.Sql;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random joins have the same columns and rows with tables of SAP's as with plain DuckDB tables. */
class RandomJoinsTest {
    private static final long SEED = 20_261_231;
    private static final int SHAPES_UNDER_COLLATION = 6;

    @Test
    void theRowsAreTheSame(@TempDir Path folder) throws SQLException {
        RandomJoins joins = new RandomJoins(SEED, folder);
        try (DemoSql sap = DemoSql.start(Generation.CURRENT)) {
            joins.addTables(sap);
            int narrowed = 0;
            for (int threads : List.of(1, 4)) {
                sap.sql().run("SET threads = " + threads);
                narrowed += compare(sap, joins, RandomJoins.SHAPES);
            }
            // Of twice as many queries, many of which are made so that their keys must not be sent.
            assertThat(narrowed).isGreaterThan(RandomJoins.SHAPES.size() / 3);
            sap.sql().run("SET default_collation = 'nocase'");
            compare(sap, joins, RandomJoins.SHAPES.subList(0, SHAPES_UNDER_COLLATION));
        }
    }

    /** Tells how many of the queries found rows without reading a whole table. */
    private static int compare(DemoSql sap, RandomJoins joins, List<String> shapes) throws SQLException {
        int narrowed = 0;
        for (String shape : shapes) {
            String query = joins.query(shape);
            sap.demo().resetStatistics();
            List<String> expected = answer(sap.sql(), Twins.inDuckDb(query));
            assertThat(answer(sap.sql(), Twins.inSap(query))).as(query).isEqualTo(expected);
            narrowed += expected.size() > 1 && sap.demo().statistics().rowsRead() < RandomJoins.ROWS ? 1 : 0;
        }
        return narrowed;
    }

    /** The names of the columns, and then the rows in order. */
    private static List<String> answer(Sql sql, String query) throws SQLException {
        try (Statement statement = sql.connection().createStatement()) {
            ResultSet result = statement.executeQuery(query);
            List<String> names = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                names.add(result.getMetaData().getColumnLabel(column));
            }
            List<String> answer = new ArrayList<>(List.of(names.toString()));
            Sql.rows(result).stream().sorted().forEach(answer::add);
            return answer;
        }
    }
}
