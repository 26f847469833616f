package io.spile.testing.judge;

import static org.assertj.core.api.Assertions.assertThat;

import io.spile.testing.Prerequisites;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Clauses whose cost is known, on 10,000 documents of four lines in each of two clients. */
class LoadJudgeTest {
    private static final int ROWS = 40_000;

    private static LoadJudge judge;

    @BeforeAll
    static void start() throws IOException, SQLException {
        judge = new LoadJudge(Prerequisites.postgres());
        List<Table.Column> columns = List.of(
                new Table.Column("MANDT", false, true),
                new Table.Column("ORDER", false, true),
                new Table.Column("LINE", true, true),
                new Table.Column("/X/TEXT", false, false));
        judge.add(new Table("ZDOCS", columns, Optional.of("001")), action -> {
            for (int i = 0; i < 2 * ROWS; i++) {
                action.accept(List.of(
                        "00" + i / ROWS, "%05d".formatted(i % ROWS / 4), "" + i % 4, i % 4 == 0 ? "" : "\"ORDER\" 's"));
            }
        });
    }

    @AfterAll
    static void stop() throws IOException, SQLException {
        if (judge != null) {
            judge.close();
        }
    }

    @Test
    void aSeekVisitsWhatItReadsThoughAllTheRestMatches() throws SQLException {
        Cost cost = cost("ORDER >= '05000'", 100, 900);

        assertThat(cost).isEqualTo(new Cost(1, 1000, 1000, ROWS / 2, cost.millis()));
    }

    @Test
    void rowsThatAFilterRemovesAreVisited() throws SQLException {
        assertThat(cost("ORDER > '05000' OR ( ORDER = '05000' AND LINE >= 0 )", 0, 1000)
                        .visited())
                .isEqualTo(ROWS / 2 + 1000);
    }

    @Test
    void entriesThatTheIndexPassesOverAreVisited() throws SQLException {
        Cost cost = cost("ORDER < '02000' AND LINE = 7", 0, 1000);

        assertThat(cost.read()).isZero();
        assertThat(cost.visited()).isBetween(7500L, 8000L);
    }

    @Test
    void searchesFromTheRootAreNoWalk() throws SQLException {
        String list = IntStream.range(0, 100)
                .mapToObj(i -> "'%05d'".formatted(i * 97))
                .collect(Collectors.joining(" , ", "ORDER IN ( ", " )"));

        Cost cost = cost(list, 0, 0);

        assertThat(cost.read()).isEqualTo(400);
        assertThat(cost.visited()).isBetween(400L, 800L);
    }

    @Test
    void literalsAreReadAsAbapDoes() throws SQLException {
        assertThat(cost("/X/TEXT = ' '", 0, 1).matching()).isEqualTo(ROWS / 4);
        assertThat(cost("/X/TEXT = '\"ORDER\" ''s '", 0, 1).matching()).isEqualTo(ROWS / 4 * 3);
    }

    private static Cost cost(String clause, int skips, int count) throws SQLException {
        return judge.judge(List.of(new Select("ZDOCS", List.of(), clause, true, skips, count)))
                .total();
    }
}
