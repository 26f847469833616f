package io.spile.sql.table;

import static io.spile.sql.table.AwkwardField.CHAR;
import static io.spile.sql.table.AwkwardField.DATS;
import static io.spile.sql.table.AwkwardField.INT4;
import static org.assertj.core.api.Assertions.assertThat;

import io.spile.demo.Generation;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A read that ends at the LIMIT of an ORDER BY gives the rows that a plain DuckDB table does. */
class SortedLimitTest {
    private static final long SEED = 20_261_231;
    private static final int ROWS = 3000;

    private static final List<String> STOPPING = List.of(
            "FROM @T ORDER BY C, D, I LIMIT #",
            "SELECT C FROM @T ORDER BY 1 LIMIT # OFFSET 7",
            "FROM @T t WHERE ID % 3 = 0 ORDER BY t.C ASC, D NULLS LAST, I LIMIT #");

    private static final List<String> OTHERS = List.of(
            "FROM @T ORDER BY C, D, I LIMIT 1500 OFFSET #",
            "FROM @T WHERE ID % 400 = 0 ORDER BY C, D, I LIMIT #",
            "FROM @T WHERE C = 'LH' ORDER BY D, I LIMIT #",
            "FROM @T WHERE C > 'z' ORDER BY C, D, I LIMIT #",
            "FROM @T ORDER BY C DESC, D, I LIMIT #",
            "FROM @T ORDER BY C, D NULLS FIRST, I LIMIT #",
            "SELECT D, I FROM @T ORDER BY D, I LIMIT #",
            "SELECT -ID AS C FROM @T ORDER BY C LIMIT #",
            "SELECT * REPLACE (-ID AS C) FROM @T ORDER BY C LIMIT #",
            "SELECT lower(C) FROM (SELECT C COLLATE NOCASE AS C FROM @T) ORDER BY C LIMIT 1500",
            "SELECT DISTINCT C FROM @T ORDER BY C LIMIT #",
            "SELECT C, count(*) FROM @T GROUP BY ALL ORDER BY C LIMIT #",
            "SELECT C, count(*) OVER () FROM @T ORDER BY C LIMIT #",
            "SELECT C FROM (SELECT C FROM @T UNION ALL SELECT '') ORDER BY C LIMIT #",
            "WITH RECURSIVE top AS NOT MATERIALIZED (FROM @T ORDER BY C, D, I LIMIT #),"
                    + " r(n, ID) AS (SELECT 0, 0 UNION SELECT n + 1, top.ID FROM top, r WHERE n < 3) FROM r ORDER BY ALL");

    private static final List<String> SETTINGS = List.of(
            "default_order = 'DESC'", "default_null_order = 'NULLS FIRST'", "erpl_rfc_partitions = 3", "threads = 1");

    private final Random random = new Random(SEED);

    @ParameterizedTest
    @EnumSource(names = {"CURRENT", "CLASSIC"})
    void theRowsAreTheSame(Generation generation) throws SQLException {
        try (DemoSql sap = DemoSql.start(generation)) {
            List<List<String>> rows = new ArrayList<>();
            for (int row = 0; row < ROWS; row++) {
                rows.add(List.of(pick(CHAR.stored()), pick(DATS.stored()), String.valueOf(row - ROWS / 2)));
            }
            Twins.add(sap, "T", "TRANSP", List.of(CHAR, DATS, INT4), 3, rows);
            for (String query : STOPPING) {
                compare(sap, query);
                if (generation == Generation.CURRENT) {
                    assertThat(sap.demo().statistics().rowsRead()).as(query).isLessThan(ROWS);
                }
            }
            for (String query : generation == Generation.CURRENT ? OTHERS : OTHERS.subList(0, 2)) {
                compare(sap, query);
            }
            for (String setting : generation == Generation.CURRENT ? SETTINGS : List.<String>of()) {
                sap.sql().run("SET " + setting);
                compare(sap, STOPPING.getFirst());
                sap.sql().run("RESET " + setting.substring(0, setting.indexOf(' ')));
            }
        }
    }

    private void compare(DemoSql sap, String form) throws SQLException {
        String query = form.replace("#", String.valueOf(3 + random.nextInt(200)));
        sap.demo().resetStatistics();
        assertThat(sap.rows(Twins.inSap(query))).as(query).isEqualTo(sap.rows(Twins.inDuckDb(query)));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
