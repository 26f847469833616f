package io.spile.connectors.table;

import static io.spile.demo.Generation.CLASSIC;
import static io.spile.demo.Generation.CURRENT;
import static io.spile.demo.Generation.EARLY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.demo.Generation;
import io.spile.demo.reader.TableCall;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The reworks report a fault of the database just as they report a bad clause, or a view that has no order. */
class DatabaseFaultsTest {
    @RegisterExtension
    static final Generations SYSTEMS = new Generations();

    @ParameterizedTest
    @CsvSource({
        "EARLY, ZRAWKEY, 1, 1",
        "EARLY, ZDUPLICATES, 0, 1",
        "EARLY, ZDUPLICATES, 0, 4",
        "CURRENT, ZRAWKEY, 1, 2",
        "CURRENT, ZRAWKEY, 1, 3",
        "CURRENT, ZDUPLICATES, 0, 2",
        "CURRENT, ZDUPLICATES, 0, 3",
        "CURRENT, ZDUPLICATES, 1, 3"
    })
    void aFaultThatPassesCostsNoRowAndNotTheOrder(Generation generation, String table, int goodCalls, int badCalls) {
        Sap sap = healthy(generation);
        List<Object> expected = sap.column(table, "SEQUENCE", ReadOptions.DEFAULT);
        List<TableCall> pages = sap.demo.tableCalls();

        sap.demo.resetStatistics();
        AtomicInteger calls = new AtomicInteger(-goodCalls);
        sap.demo.failInDatabase(call -> calls.incrementAndGet() > 0 && calls.get() <= badCalls);

        assertThat(sap.column(table, "SEQUENCE", ReadOptions.DEFAULT).stream().sorted())
                .isEqualTo(expected.stream().sorted().toList());
        assertThat(sap.demo.tableCalls().stream()
                        .filter(call -> call.rowCount() > 1)
                        .distinct())
                .containsExactlyElementsOf(
                        pages.stream().filter(call -> call.rowCount() > 1).toList());
    }

    @Test
    void aLastingFaultIsNotBlamedOnTheClause() {
        Sap sap = healthy(EARLY);
        sap.demo.failInDatabase(call -> true);
        assertThatThrownBy(() -> sap.read("ZDUPLICATES", filter("SEQUENCE > 5")))
                .hasMessageContainingAll("ZDUPLICATES", "database error 5 times", "no condition", "SM21")
                .hasMessageNotContaining("FILTER");
        assertThat(sap.demo.tableCalls())
                .filteredOn(call -> call.rowCount() > 1)
                .hasSize(5)
                .allMatch(TableCall::sorted);
    }

    @Test
    void aFaultOfLargePagesIsToldApart() {
        Sap sap = healthy(CURRENT);
        sap.demo.failInDatabase(call -> call.rowCount() > 100);
        assertThatThrownBy(() -> sap.read("ZDUPLICATES", filter("SEQUENCE > 5")))
                .hasMessageContainingAll("An SQL error occurred", "smaller fetch_size")
                .hasMessageNotContaining("FILTER");
    }

    @ParameterizedTest
    @EnumSource(names = {"EARLY", "CURRENT"})
    void aBadClauseIsBlamedWithoutTheFullRoundOfRepeats(Generation generation) {
        for (String table : List.of("SCARR", "ZDUPLICATES", "ZALLKEY")) {
            Sap sap = healthy(generation);
            assertThatThrownBy(() -> sap.read(table, filter("NOPE = 1")))
                    .hasMessageContainingAll("SAP refused the condition", "NOPE = 1", "without it", "FILTER");
            assertThat(sap.demo.tableCalls())
                    .filteredOn(call -> call.rowCount() > 1)
                    .hasSize(2);
        }
    }

    @Test
    void aFaultThatDumpsIsNotRepeated() {
        Sap sap = healthy(CLASSIC);
        sap.demo.failInDatabase(call -> true);
        assertThatThrownBy(() -> sap.read("SCARR", filter("CARRID = 'LH'")))
                .hasMessageContaining("DBIF_RSQL_SQL_ERROR")
                .hasMessageNotContaining("FILTER");
        assertThat(sap.demo.dumps()).hasSize(1);
    }

    private static Sap healthy(Generation generation) {
        Sap sap = SYSTEMS.get(generation);
        sap.demo.failInDatabase(call -> false);
        return sap;
    }

    private static ReadOptions filter(String condition) {
        return new ReadOptions(List.of(), condition, 0, "", ReadOptions.Values.DEFAULT, Transport.DEFAULT);
    }
}
