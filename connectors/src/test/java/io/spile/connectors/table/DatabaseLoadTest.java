package io.spile.connectors.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.spile.demo.Generation;
import io.spile.demo.dictionary.DataType;
import io.spile.demo.dictionary.TableDefinition;
import io.spile.demo.reader.TableCall;
import io.spile.spi.scan.Bookmark;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.Resumption;
import io.spile.spi.scan.ScanRequest;
import io.spile.spi.scan.Source;
import io.spile.testing.Prerequisites;
import io.spile.testing.judge.LoadJudge;
import io.spile.testing.judge.Select;
import io.spile.testing.judge.Table;
import io.spile.testing.judge.Verdict;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * PostgreSQL is sent the clauses that the demo system got. A cost that grows faster than the table would be 15 rows
 * for each row at these sizes. {@code -Dspile.rows=240000} tries another size, and {@code -Dspile.calls} shows each call.
 */
class DatabaseLoadTest {
    private static final int ROWS = Integer.getInteger("spile.rows", 15_000);
    private static final int PAGE_ROWS = 512;

    private static LoadJudge judge;
    private static Sap current;
    private static Sap classic;
    private String test;

    /** @param sap has the table */
    private record Subject(Sap sap, TableDefinition table, int pageRows) {
        int read(Reading reading, Predicate predicate, Resumption resumption) {
            // The amount comes first. A classic system has no route for the whole of a GUID.
            List<Integer> columns = IntStream.range(
                            table.keyFields().size(), table.fields().size())
                    .boxed()
                    .toList();
            ReadOptions options = new ReadOptions(
                    List.of(),
                    "",
                    0,
                    "RFC_READ_TABLE",
                    ReadOptions.Values.DEFAULT,
                    reading.options((long) pageRows * columns.size(), "").transport());
            Source source =
                    TableSource.of(sap.system, TableSource.describe(sap.system, table.name()), options, resumption);
            return reading.values(source, new ScanRequest(columns, predicate)).size();
        }
    }

    private record Load(int rows, double visitedPerRow, double matchingPerRow, double callsPerPage) {
        void isAtMost(double visited, double matching, double calls) {
            assertThat(visitedPerRow).as("visited in %s", this).isBetween(1.0, visited);
            assertThat(matchingPerRow).as("matching in %s", this).isBetween(1.0, matching);
            assertThat(callsPerPage).as("calls in %s", this).isLessThanOrEqualTo(calls);
        }
    }

    @BeforeAll
    static void start() throws IOException, SQLException {
        judge = new LoadJudge(Prerequisites.postgres());
        current = new Sap(Generation.CURRENT);
        classic = new Sap(Generation.CLASSIC);
    }

    @AfterAll
    static void stop() throws IOException, SQLException {
        try (LoadJudge _ = judge;
                Sap _ = current;
                Sap _ = classic) {
            // Closes those that were started.
        }
    }

    @BeforeEach
    void name(TestInfo info) {
        test = info.getTestMethod().orElseThrow().getName() + " " + info.getDisplayName();
    }

    static Stream<KeyShape> shapes() {
        return Arrays.stream(KeyShape.values())
                .filter(shape -> shape != KeyShape.WIDE && shape != KeyShape.BUSY_OBJECTS);
    }

    static Stream<KeyShape> ledgers() {
        return Stream.of(KeyShape.ONE_COMPANY, KeyShape.SMALL_YEARS, KeyShape.GROWING_YEARS);
    }

    @ParameterizedTest
    @ValueSource(ints = {15_000, 60_000})
    void oneCompanyCostsTheSameAtAnySize(int size) throws Exception {
        whole(add(current, KeyShape.ONE_COMPANY, size), Reading.SERIAL, size).isAtMost(1.3, 3, 1.7);
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void serial(KeyShape shape) throws Exception {
        whole(add(current, shape, ROWS), Reading.SERIAL, ROWS).isAtMost(1.5, 4, 5);
    }

    /** In a smaller table PostgreSQL expects a probe to find nothing, and scans for it. */
    @Test
    void aBusyObjectDoesNotSetThePaceForTheQuietOnes() throws Exception {
        whole(add(current, KeyShape.BUSY_OBJECTS, 2 * ROWS), Reading.SERIAL, 2 * ROWS)
                .isAtMost(1.5, 4, 5);
    }

    @ParameterizedTest
    @MethodSource("ledgers")
    void resumed(KeyShape shape) throws Exception {
        Subject subject = add(current, shape, ROWS);
        List<Bookmark> reached = new ArrayList<>();
        subject.read(Reading.SERIAL, Predicate.ALWAYS, new Resumption(Optional.empty(), reached::add));
        Resumption fromMiddle = new Resumption(Optional.of(reached.get(reached.size() / 2)), _ -> {});

        Load load = loadOf(current, () -> subject.read(Reading.SERIAL, Predicate.ALWAYS, fromMiddle));

        assertThat(load.rows()).isBetween(ROWS / 4, ROWS * 3 / 4);
        load.isAtMost(1.5, 4, 6);
    }

    @ParameterizedTest
    @MethodSource("ledgers")
    void partitions(KeyShape shape) throws Exception {
        whole(add(current, shape, ROWS), Reading.PARTITIONS, ROWS).isAtMost(3, 6, 5);
    }

    @ParameterizedTest
    @MethodSource("ledgers")
    void plannedAsSparkDoes(KeyShape shape) throws Exception {
        whole(add(current, shape, ROWS), Reading.AS_SPARK, ROWS).isAtMost(4, 10, 11);
    }

    @ParameterizedTest
    @MethodSource("ledgers")
    void classic(KeyShape shape) throws Exception {
        whole(add(classic, shape, ROWS), Reading.SERIAL, ROWS).isAtMost(5, 6, 10);
    }

    /** Three groups of columns, of which two are read twice. */
    @Test
    void rowsThatTakeSeveralCalls() throws Exception {
        int size = ROWS / 2;
        whole(add(classic, KeyShape.WIDE, size), Reading.SERIAL, size).isAtMost(7, 9, 13);
    }

    @ParameterizedTest
    @ValueSource(strings = {"SERIAL", "PARTITIONS", "AS_SPARK"})
    void aThousandDocumentsCostTheirLines(Reading reading) throws Exception {
        Subject subject =
                new Subject(current, add(current, KeyShape.ONE_COMPANY, 60_000).table(), 16_384);
        List<List<Object>> documents = IntStream.range(0, 1000)
                .mapToObj(i -> List.<Object>of(
                        "AL", "1000", "2024", List.of("01", "18", "49").get(i % 3) + "%08d".formatted(i * 5)))
                .toList();
        Predicate keys = new Predicate.Keys(List.of(1, 2, 3, 4), documents);

        Load load = loadOf(current, () -> subject.read(reading, keys, Resumption.NONE));

        assertThat(load.rows()).isEqualTo(4000);
        load.isAtMost(reading == Reading.SERIAL ? 1.3 : 3, 4, 2);
    }

    private static Subject add(Sap sap, KeyShape shape, int size) throws IOException, SQLException {
        TableDefinition table = shape.definition(size);
        sap.demo.addTable(table, shape.rows(size));
        if (!judge.has(table.name())) {
            List<Table.Column> columns = table.fields().stream()
                    .map(field -> new Table.Column(field.name(), field.type() == DataType.DEC, field.key()))
                    .toList();
            judge.add(
                    new Table(table.name(), columns, Optional.of("001")),
                    action -> sap.demo.forEachRow(table.name(), row -> action.accept(row.values())));
        }
        return new Subject(sap, table, PAGE_ROWS);
    }

    private Load whole(Subject subject, Reading reading, int size) throws SQLException {
        Load load = loadOf(subject.sap(), () -> subject.read(reading, Predicate.ALWAYS, Resumption.NONE));
        assertThat(load.rows()).isEqualTo(size);
        return load;
    }

    private Load loadOf(Sap sap, IntSupplier read) throws SQLException {
        Queue<TableCall> calls = new ConcurrentLinkedQueue<>();
        sap.demo.beforeTableRead(calls::add);
        sap.demo.resetStatistics();
        int rows = read.getAsInt();
        Verdict verdict = judge.judge(calls.stream()
                .filter(call -> !call.noData())
                .map(call -> new Select(
                        call.table(), call.fields(), call.clause(), call.sorted(), call.rowSkips(), call.rowCount()))
                .toList());
        Load load = new Load(
                rows,
                (double) verdict.total().visited() / rows,
                (double) verdict.total().matching() / rows,
                (double) calls.size() * PAGE_ROWS / rows);
        if (System.getProperty("spile.calls") != null) {
            System.out.println(verdict + "\n" + test + ": " + load);
        }
        assertThat(verdict.total().read())
                .as("the rows that PostgreSQL gives for the demo system's calls")
                .isEqualTo(sap.demo.statistics().rowsRead());
        return load;
    }
}
