package io.spile.connectors.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.spile.demo.Generation;
import io.spile.demo.dictionary.TableDefinition;
import io.spile.demo.dictionary.TableKind;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.ScanReader;
import io.spile.spi.scan.ScanRequest;
import io.spile.spi.scan.Source;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** SAP's time goes into the rows that the database passes, however few of them match. */
class TimeOutTest {
    @RegisterExtension
    static final Generations SYSTEMS = new Generations();

    private static final int ROWS = 12_000;
    private static final int PAGE_ROWS = 500;
    private static final int ROWS_IN_TIME = 3000;
    private static final BigDecimal RARE = new BigDecimal("90.01");

    @ParameterizedTest
    @CsvSource({
        "CURRENT, SERIAL, true",
        "CURRENT, SERIAL, false",
        "CURRENT, PARTITIONS, true",
        "CURRENT, AS_SPARK, false",
        "CLASSIC, SERIAL, true",
        "CLASSIC, AS_SPARK, false"
    })
    void aRareConditionCostsOneDump(Generation generation, Reading reading, boolean isPushed) {
        Sap sap = SYSTEMS.get(generation);
        Predicate predicate = isPushed ? new Predicate.Comparison(6, Predicate.Operator.EQUAL, RARE) : Predicate.ALWAYS;

        List<Object> amounts = read(sap, KeyShape.LARGE_YEARS, reading, isPushed ? "" : "HSL = '90.01'", predicate);

        assertThat(amounts).containsExactly(RARE);
        assertThat(sap.demo.dumps()).containsExactly("TIME_OUT");
    }

    @Test
    void aPatternOnTheFirstKeyFieldIsARareConditionToo() {
        Sap sap = SYSTEMS.get(Generation.CURRENT);

        assertThat(read(sap, KeyShape.BUSY_OBJECTS, Reading.SERIAL, "", new Predicate.Like(1, "%9001")))
                .containsExactly(RARE);
        assertThat(sap.demo.dumps()).containsExactly("TIME_OUT");
    }

    @Test
    void onlyTheKeysThatTheFirstFieldAllowsAreScouted() {
        Sap sap = SYSTEMS.get(Generation.CURRENT);
        Predicate predicate = new Predicate.And(List.of(
                new Predicate.Comparison(1, Predicate.Operator.LESS, "0000009500"),
                new Predicate.Comparison(1, Predicate.Operator.GREATER_OR_EQUAL, "0000005500"),
                new Predicate.Comparison(3, Predicate.Operator.EQUAL, RARE)));

        assertThat(read(sap, KeyShape.BUSY_OBJECTS, Reading.SERIAL, "", predicate))
                .containsExactly(RARE);
        assertThat(sap.demo.dumps()).containsExactly("TIME_OUT");
        assertThat(sap.demo.statistics().rowsRead()).isBetween(4000L, 4200L);
    }

    @ParameterizedTest
    @CsvSource({"TRANSP, 1", "POOL, 0", "CLUSTER, 0"})
    void onlyATransparentTableIsCounted(TableKind kind, int counts) {
        Sap sap = SYSTEMS.get(Generation.CURRENT);
        sap.demo.timeOutAfterPassing(Long.MAX_VALUE);
        String name = "ZCOUNT_" + kind;
        sap.demo.addTable(
                TableDefinition.of(
                        name, kind, "Counted", KeyShape.DAYS.definition(0).fields()),
                KeyShape.DAYS.rows(21_000));
        Source source = TableSource.open(sap.system, name, ReadOptions.DEFAULT);

        try (ScanReader reader = new ScanReader(source.scan(new ScanRequest(List.of(1), Predicate.ALWAYS)))) {
            while (reader.next() != null) {
                reader.progress();
            }
        }

        assertThat(sap.demo.countedTables()).hasSize(counts);
    }

    private static List<Object> read(Sap sap, KeyShape shape, Reading reading, String filter, Predicate predicate) {
        TableDefinition table = shape.definition(ROWS);
        sap.demo.addTable(table, shape.rows(ROWS));
        sap.demo.timeOutAfterPassing(ROWS_IN_TIME);
        return reading.values(
                TableSource.open(sap.system, table.name(), reading.options(PAGE_ROWS, filter)),
                new ScanRequest(List.of(table.fields().size() - 1), predicate));
    }
}
