package io.spile.connectors.table;

import static io.spile.connectors.table.Sap.transport;
import static io.spile.demo.Generation.CLASSIC;
import static io.spile.demo.Generation.CURRENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.demo.DemoOptions;
import io.spile.demo.Generation;
import io.spile.demo.database.Row;
import io.spile.demo.reader.TableCall;
import io.spile.spi.scan.Batch;
import io.spile.spi.scan.BatchReader;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.Scan;
import io.spile.spi.scan.ScanReader;
import io.spile.spi.scan.ScanRequest;
import io.spile.spi.scan.Source;
import io.spile.spi.scan.Split;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class PagingTest {
    @RegisterExtension
    static final Generations SYSTEMS = new Generations();

    static Stream<Arguments> awkwardTables() {
        return Arrays.stream(Generation.values())
                .flatMap(generation -> Stream.of("ZTEXTKEY", "ZRAWKEY", "ZDUPLICATES", "ZALLKEY")
                        .flatMap(table -> Stream.of(0, 4).map(parts -> Arguments.of(generation, table, parts))));
    }

    @ParameterizedTest
    @MethodSource("awkwardTables")
    void everyRowArrivesOnce(Generation generation, String table, int partitions) {
        Sap sap = SYSTEMS.get(generation);
        List<Long> read = sequence(sap, table, transport(400, partitions));
        assertThat(read.stream().sorted())
                .isEqualTo(stored(sap, table).stream().sorted().toList());
        assertThat(sap.demo.tableCalls()).allMatch(call -> call.rowSkips() == 0 && call.rowCount() > 0);
    }

    @ParameterizedTest
    @EnumSource
    void rowsComeInKeyOrder(Generation generation) {
        Sap sap = SYSTEMS.get(generation);
        assertThat(sequence(sap, "ZSKEWED", ReadOptions.DEFAULT)).isEqualTo(stored(sap, "ZSKEWED"));
        assertThat(sequence(sap, "ZTEXTKEY", transport(400, 0))).isEqualTo(stored(sap, "ZTEXTKEY"));
    }

    @ParameterizedTest
    @EnumSource
    void numericKeysPageByValueEvenWhereTheyOverflow(Generation generation) {
        Sap sap = SYSTEMS.get(generation);
        List<Row> rows = IntStream.range(0, 300)
                .mapToObj(i -> Row.of(
                        (i / 3 - 50) * 40_000_000,
                        List.of("-99.9", "0.5", "99.9").get(i % 3),
                        i))
                .toList();
        sap.addTable("ZNUMBERS", "TRANSP", List.of("A:INT4::key", "B:DEC:3,1:key", "SEQUENCE:INT4"), rows);
        for (ReadOptions options : List.of(transport(20, 0), transport(20, 3), Sap.through("RFC_READ_TABLE"))) {
            assertThat(sequence(sap, "ZNUMBERS", options)).containsExactlyInAnyOrderElementsOf(stored(sap, "ZNUMBERS"));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CLASSIC", "CURRENT"})
    void keysWithNoCutAreSplitByPatternWhenNoCallCanHoldThem(Generation generation) {
        try (Sap sap = new Sap(DemoOptions.defaults().withGeneration(generation).withMemoryForRows(300))) {
            List<Row> rows = IntStream.range(0, 1500)
                    .mapToObj(i -> Row.of("{%08X}".formatted(i * 0x9E3779B9), i))
                    .toList();
            sap.addTable("ZBRACES", "TRANSP", List.of("GUID:CHAR:10:key", "SEQUENCE:INT4"), rows);
            for (int partitions : List.of(0, 3)) {
                assertThat(sequence(sap, "ZBRACES", transport(1000, partitions)))
                        .containsExactlyInAnyOrderElementsOf(stored(sap, "ZBRACES"));
            }
        }
    }

    @Test
    void aViewWhoseKeyIsAlwaysTheSameIsSplitByItsOtherColumnsOrRefused() {
        try (Sap sap = new Sap(DemoOptions.defaults().withMemoryForRows(300))) {
            List<Row> rows = IntStream.range(0, 1000)
                    .mapToObj(i -> Row.of("A", "same", i % 100 == 0 ? null : i))
                    .toList();
            sap.addTable("ZSAME", "VIEW", List.of("K:CHAR:1:key", "TEXT:CHAR:4", "SEQUENCE:INT4"), rows);
            for (int partitions : List.of(0, 3)) {
                assertThat(sequence(sap, "ZSAME", transport(1000, partitions)))
                        .containsExactlyInAnyOrderElementsOf(stored(sap, "ZSAME"));
            }
            assertThatThrownBy(() -> sap.read("ZSAME", Sap.columns("TEXT")))
                    .hasMessageContainingAll("ZSAME", "cannot be told apart", "FILTER");
        }
    }

    @Test
    void callsAreNotJoinedOnAKeyThatRepeats() {
        Sap sap = SYSTEMS.get(CLASSIC);
        sap.addTable(
                "ZWIDEVIEW",
                "VIEW",
                List.of("K:CHAR:1:key", "A:CHAR:400", "B:CHAR:400"),
                List.of(Row.of("1", "a1", "b1"), Row.of("1", "a2", "b2")));
        assertThatThrownBy(() -> sap.read("ZWIDEVIEW", Sap.through("RFC_READ_TABLE")))
                .hasMessageContainingAll("ZWIDEVIEW", "K = '1' is not unique", "fewer columns");
        assertThat(sap.read("ZWIDEVIEW", ReadOptions.DEFAULT))
                .containsExactlyInAnyOrder(List.of("1", "a1", "b1"), List.of("1", "a2", "b2"));
    }

    @ParameterizedTest
    @EnumSource
    void theTableOfClientsIsReadWhole(Generation generation) {
        Sap sap = SYSTEMS.get(generation);
        assertThat(sap.column("T000", "MANDT", transport(1, 4)))
                .hasSizeGreaterThan(1)
                .isEqualTo(
                        sap.demo.rows("T000").stream().map(row -> row.text(0)).toList());
    }

    @ParameterizedTest
    @EnumSource
    void maxRowsGivesTheFirstRowsWhateverThePartitions(Generation generation) {
        Sap sap = SYSTEMS.get(generation);
        Transport parallel = new Transport(true, Transport.DEFAULT_FETCH_SIZE, 0, 4, 0);
        ReadOptions options = new ReadOptions(List.of(), "", 3000, "", ReadOptions.Values.DEFAULT, parallel);
        assertThat(sequence(sap, "ZSKEWED", options))
                .isEqualTo(stored(sap, "ZSKEWED").subList(0, 3000));
    }

    @Test
    void aFullReadTakesFewCallsAndReadsEachRowAboutOnce() {
        Sap sap = SYSTEMS.get(CURRENT);
        Source source = TableSource.open(sap.system, "ZMEDIUM", ReadOptions.DEFAULT);
        assertThat(count(new ScanReader(source.scan(allColumns(source))))).isEqualTo(164_673);
        assertThat(sap.demo.statistics().calls()).isLessThanOrEqualTo(20);
        assertThat(sap.demo.statistics().rowsRead()).isLessThan(164_673 + 100);
    }

    @Test
    void aFirstBatchCostsOneSmallCall() {
        Sap sap = SYSTEMS.get(CURRENT);
        Source source = TableSource.open(sap.system, "ZWIDE", ReadOptions.DEFAULT);
        try (ScanReader reader = new ScanReader(source.scan(allColumns(source)))) {
            assertThat(reader.next().vectors()).hasSize(400);
        }
        assertThat(sap.demo.tableCalls()).extracting(TableCall::rowCount).containsExactly(1024);
    }

    @ParameterizedTest
    @EnumSource(names = {"CLASSIC", "CURRENT"})
    void partitionsAreEqualOnSkewedKeysAndCanBeReadByAnotherScan(Generation generation) throws Exception {
        Source source =
                TableSource.open(SYSTEMS.get(generation).system, "ZSKEWED", transport(Transport.DEFAULT_FETCH_SIZE, 8));
        List<Long> sizes = new ArrayList<>();
        try (Scan planner = source.scan(allColumns(source));
                Scan reader = source.scan(allColumns(source))) {
            for (Split split = planner.nextSplit(); split != null; split = planner.nextSplit()) {
                sizes.add(count(reader.open(copyOf(split))));
            }
        }
        assertThat(sizes).hasSize(8).containsOnly(7500L);
    }

    @Test
    void threadsBoundTheConnections() {
        try (Sap sap = new Sap(CURRENT)) {
            AtomicInteger most = new AtomicInteger();
            Source source = TableSource.open(
                    sap.system, "ZSKEWED", ReadOptions.DEFAULT.withTransport(new Transport(true, 8000, 3, 1000, 0)));
            sap.demo.resetStatistics();
            sap.demo.beforeTableRead(
                    call -> most.accumulateAndGet(sap.demo.statistics().connections(), Math::max));
            assertThat(count(new ScanReader(source.scan(allColumns(source))))).isEqualTo(60_000);
            assertThat(sap.demo.statistics().logonAttempts()).isBetween(1L, 3L);
            assertThat(most.get()).isPositive();
        }
    }

    @Test
    void progressIsCountedOnlyForAReadThatIsWatched() {
        Source source = TableSource.open(SYSTEMS.get(CURRENT).system, "ZSKEWED", ReadOptions.DEFAULT);
        try (ScanReader watched = new ScanReader(source.scan(allColumns(source)));
                ScanReader unwatched = new ScanReader(source.scan(allColumns(source)))) {
            assertThat(watched.progress()).isEmpty();
            while (watched.next() != null) {
                unwatched.next();
            }
            assertThat(watched.progress()).hasValue(1);
            assertThat(unwatched.progress()).isEmpty();
        }
    }

    private static Split copyOf(Split split) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(split);
        }
        return (Split) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    private static ScanRequest allColumns(Source source) {
        return new ScanRequest(
                IntStream.range(0, source.columns().size()).boxed().toList(), Predicate.ALWAYS);
    }

    private static long count(BatchReader reader) {
        try (reader) {
            long rows = 0;
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                rows += batch.rowCount();
            }
            return rows;
        }
    }

    private static List<Long> sequence(Sap sap, String table, ReadOptions options) {
        return sap.column(table, "SEQUENCE", options).stream()
                .map(Long.class::cast)
                .toList();
    }

    private static List<Long> stored(Sap sap, String table) {
        return sap.demo.rows(table).stream()
                .map(row -> row.values().getLast())
                .map(text -> text == null ? 0 : Long.parseLong(text))
                .toList();
    }
}
