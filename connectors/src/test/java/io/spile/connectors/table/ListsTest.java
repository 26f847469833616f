package io.spile.connectors.table;

import static io.spile.demo.dictionary.TableField.field;
import static org.assertj.core.api.Assertions.assertThat;

import io.spile.demo.Generation;
import io.spile.demo.database.Content;
import io.spile.demo.database.Row;
import io.spile.demo.dictionary.Attribute;
import io.spile.demo.dictionary.DataType;
import io.spile.demo.dictionary.TableDefinition;
import io.spile.demo.dictionary.TableKind;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.ScanRequest;
import io.spile.spi.scan.Source;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Lists that are too long for one clause. */
class ListsTest {
    @RegisterExtension
    static final Generations SYSTEMS = new Generations();

    private static final String ITEMS = "ZITEMS";
    private static final int ROWS = 40_000;
    private static final int COMPANY = 0;
    private static final int DOCUMENT = 1;
    private static final int LINE = 2;
    private static final int ID = 3;

    @ParameterizedTest
    @EnumSource(names = {"CURRENT", "CLASSIC"})
    void keyPrefixesCostTheirRowsWhateverTheirOrderAndRepeats(Generation generation) {
        Sap sap = items(generation);
        Predicate keys = new Predicate.Keys(
                List.of(DOCUMENT, COMPANY), list(2000, i -> List.of(document((999 - i % 1000) * 7), "1000")));

        assertThat(ids(sap, keys)).isEqualTo(list(2000, i -> i / 2 * 14L + i % 2));
        assertThat(sap.demo.statistics().rowsRead()).isBetween(2000L, 2400L);
    }

    @Test
    void aDenseListGoesAsARange() {
        Sap sap = items(Generation.CURRENT);

        assertThat(ids(sap, ofCompany(new Predicate.In(DOCUMENT, list(5000, ListsTest::document)))))
                .hasSize(10_000);
        assertThat(sap.demo.tableCalls()).hasSizeLessThan(10);
    }

    @Test
    void numbersWithoutTheirZerosAreNoRangeOfText() {
        Sap sap = items(Generation.CURRENT);
        Predicate numbers = new Predicate.Keys(List.of(DOCUMENT), list(600, i -> List.of(100L + i)));

        assertThat(ids(sap, ofCompany(numbers))).isEqualTo(list(1200, i -> 200L + i));
    }

    @Test
    void ofTwoLongListsOneIsSent() {
        Sap sap = items(Generation.CURRENT);
        Predicate documents = new Predicate.In(DOCUMENT, list(1000, i -> document(3 * i)));
        Predicate others = new Predicate.In(ID, list(1000, i -> 12L * i));

        assertThat(ids(sap, ofCompany(new Predicate.And(List.of(others, documents)))))
                .hasSize(2000)
                .containsAll(list(500, i -> 12L * i))
                .isSortedAccordingTo((one, other) -> Long.compare((Long) one, (Long) other));
    }

    @Test
    void tuplesThatGoBeyondAKeyPrefixAreSentByThatPrefix() {
        Sap sap = items(Generation.CURRENT);
        Predicate keys = new Predicate.Keys(
                List.of(COMPANY, DOCUMENT, ID), list(15_000, i -> List.of("1000", document(i / 3 * 2), 5L * i)));

        assertThat(ids(sap, keys)).isEqualTo(list(10_000, i -> i / 2 * 4L + i % 2));
    }

    @Test
    void anEmptyListMakesNoCall() {
        Sap sap = items(Generation.CURRENT);

        assertThat(ids(sap, new Predicate.Keys(List.of(COMPANY, LINE), List.of())))
                .isEmpty();
        assertThat(sap.demo.tableCalls()).isEmpty();
    }

    @Test
    void manyTuplesFillTheirClauses() {
        Source source = TableSource.open(items(Generation.CURRENT).system, ITEMS, ReadOptions.DEFAULT);
        Predicate keys = new Predicate.Keys(
                List.of(COMPANY, DOCUMENT, LINE),
                list(50_000, i -> List.of("100" + i % 4, "%010d".formatted(i * 7919L % 10_000_019), "00" + i % 3)));

        assertThat(source.plan(keys).orElseThrow().conditions())
                .hasSizeBetween(180, 230)
                .allMatch(clause -> clause.length() <= 4000);
    }

    @ParameterizedTest
    @EnumSource(names = {"CURRENT", "CLASSIC"})
    void aRowThatAnUpdateMovesToALaterPartOfTheListArrivesOnce(Generation generation) {
        Sap sap = SYSTEMS.get(generation);
        sap.addTable("ZMOVING", "TRANSP", List.of("K:INT4::key", "V:INT4"), List.of(Row.of(1, 0), Row.of(2, 3)));
        AtomicInteger calls = new AtomicInteger();
        sap.demo.beforeTableRead(_ -> {
            if (calls.incrementAndGet() == 2) {
                sap.demo.update("ZMOVING", Row.of(1, 2997));
            }
        });

        assertThat(firstColumn(sap, "ZMOVING", new Predicate.In(1, list(1000, i -> 3L * i))))
                .containsExactly(1L, 2L);
    }

    @ParameterizedTest
    @CsvSource({"TRANSP, 2", "VIEW, 2", "VIEW, 1"})
    void aNullIsFoundAsTheInitialValueAlsoWhereKeysRepeat(String kind, long secondKey) {
        Sap sap = SYSTEMS.get(Generation.CURRENT);
        sap.addTable(
                "ZNULLS", kind, List.of("K:INT4::key", "V:INT4"), List.of(Row.of(1, null), Row.of(secondKey, 2997)));

        assertThat(firstColumn(sap, "ZNULLS", new Predicate.In(1, list(1000, i -> 3L * i))))
                .containsExactly(1L, secondKey);
    }

    @Test
    void aValueThatCannotBeSentIsStillFound() {
        Sap sap = SYSTEMS.get(Generation.EARLY);
        sap.addTable("ZNAMES", "TRANSP", List.of("K:CHAR:10:key"), List.of(Row.of("Left door"), Row.of("name 7")));

        assertThat(firstColumn(sap, "ZNAMES", new Predicate.In(0, list(1000, i -> i == 0 ? "Left door" : "name " + i))))
                .containsExactly("Left door", "name 7");
        assertThat(sap.demo.auditEvents()).isEmpty();
    }

    /** Two lines a document. The second half of the documents have numbers from another range. */
    private static Sap items(Generation generation) {
        Sap sap = SYSTEMS.get(generation);
        sap.demo.addTable(
                TableDefinition.of(
                        ITEMS,
                        TableKind.TRANSP,
                        "Items",
                        List.of(
                                field("BUKRS", DataType.CHAR, 4, "Company").asKey(),
                                field("BELNR", DataType.CHAR, 10, "Document")
                                        .asKey()
                                        .with(Attribute.CONVERSION_EXIT, "ALPHA"),
                                field("BUZEI", DataType.NUMC, 3, "Line").asKey(),
                                field("ID", DataType.INT4, "Number"))),
                new Content.Computed(
                        ROWS,
                        List.of(
                                "'1000'",
                                "['00', '49'][1 + i // 20000] || lpad((i // 2)::VARCHAR, 8, '0')",
                                "'00' || i % 2",
                                "i")));
        return sap;
    }

    private static String document(int number) {
        return "%010d".formatted(number);
    }

    private static Predicate ofCompany(Predicate other) {
        return new Predicate.And(List.of(new Predicate.Comparison(COMPANY, Predicate.Operator.EQUAL, "1000"), other));
    }

    private static <T> List<T> list(int size, IntFunction<T> element) {
        return IntStream.range(0, size).mapToObj(element).toList();
    }

    private static List<Object> ids(Sap sap, Predicate predicate) {
        return Reading.SERIAL.values(
                TableSource.open(sap.system, ITEMS, ReadOptions.DEFAULT), new ScanRequest(List.of(ID), predicate));
    }

    private static List<Object> firstColumn(Sap sap, String table, Predicate predicate) {
        return Reading.SERIAL.values(
                TableSource.open(sap.system, table, ReadOptions.DEFAULT), new ScanRequest(List.of(0), predicate));
    }
}
