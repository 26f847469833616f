package io.spile.sources.table;

import static io.spile.demo.dictionary.TableField.field;
import static org.assertj.core.api.Assertions.assertThat;

import io.spile.demo.Generation;
import io.spile.demo.database.Content;
import io.spile.demo.dictionary.DataType;
import io.spile.demo.dictionary.TableDefinition;
import io.spile.demo.dictionary.TableField;
import io.spile.demo.dictionary.TableKind;
import io.spile.demo.reader.TableCall;
import io.spile.sources.scan.Batch;
import io.spile.sources.scan.BatchReader;
import io.spile.sources.scan.Predicate;
import io.spile.sources.scan.Scan;
import io.spile.sources.scan.ScanReader;
import io.spile.sources.scan.ScanRequest;
import io.spile.sources.scan.Source;
import io.spile.sources.scan.Split;
import io.spile.sources.table.field.SapTable;
import io.spile.sources.table.page.Bookmark;
import io.spile.testing.Prerequisites;
import io.spile.testing.judge.LoadJudge;
import io.spile.testing.judge.Select;
import io.spile.testing.judge.Table;
import io.spile.testing.judge.Verdict;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * PostgreSQL is sent the clauses that the demo system got. The same bounds hold at two sizes, which a cost that grows
 * faster than the table would not allow. With {@code -Dspile.calls} each call is shown with its counts.
 */
class DatabaseLoadTest {
    private static final int SMALL = 30_000;
    private static final int LARGE = 120_000;
    private static final List<TableField> FIELDS = List.of(
            field("RCLNT", DataType.CLNT, "Client").asKey(),
            field("RLDNR", DataType.CHAR, 2, "Ledger").asKey(),
            field("RBUKRS", DataType.CHAR, 4, "Company").asKey(),
            field("GJAHR", DataType.NUMC, 4, "Year").asKey(),
            field("BELNR", DataType.CHAR, 10, "Document").asKey(),
            field("DOCLN", DataType.CHAR, 6, "Line").asKey(),
            field("HSL", DataType.DEC, 15, 2, "Amount"));
    private static final int PAGE_ROWS = 1024;
    private static final int FETCH_SIZE = PAGE_ROWS * FIELDS.size();
    private static final ScanRequest EVERYTHING =
            new ScanRequest(IntStream.range(0, FIELDS.size()).boxed().toList(), Predicate.ALWAYS);

    private static LoadJudge judge;
    private static Sap current;
    private static Sap classic;

    private record Load(long rows, double visitedPerRow, double matchingPerRow) {}

    @BeforeAll
    static void start() throws IOException, SQLException {
        judge = new LoadJudge(Prerequisites.postgres());
        current = new Sap(Generation.CURRENT);
        classic = new Sap(Generation.CLASSIC);
        for (int size : List.of(SMALL, LARGE)) {
            TableDefinition table = TableDefinition.of(ledger(size), TableKind.TRANSP, "A ledger", FIELDS);
            current.demo.addTable(table, lines(size));
            classic.demo.addTable(table, lines(size));
            List<Table.Column> columns = FIELDS.stream()
                    .map(field -> new Table.Column(field.name(), field.type().isNumber(), field.key()))
                    .toList();
            judge.add(
                    new Table(ledger(size), columns, Optional.of("001")),
                    action -> current.demo.forEachRow(ledger(size), row -> action.accept(row.values())));
        }
    }

    @AfterAll
    static void stop() throws IOException, SQLException {
        try (LoadJudge _ = judge;
                Sap _ = current;
                Sap _ = classic) {
            // Closes those that were started.
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {SMALL, LARGE})
    void serial(int size) throws SQLException {
        Load load = loadOf(current, () -> count(source(current, size, Sap.transport(FETCH_SIZE, 0))));

        assertThat(load.rows()).isEqualTo(size);
        assertThat(load.visitedPerRow()).as("%s", load).isBetween(1.0, 1.3);
        assertThat(load.matchingPerRow()).as("%s", load).isBetween(1.0, 3.0);
    }

    @ParameterizedTest
    @ValueSource(ints = {SMALL, LARGE})
    void resumed(int size) throws SQLException {
        SapTable table = TableSource.describe(current.system, ledger(size));
        ReadOptions options = Sap.transport(FETCH_SIZE, 0);
        List<Bookmark> reached = new ArrayList<>();
        count(TableSource.of(current.system, table, options, new Trail(Optional.empty(), reached::add)));
        Trail fromMiddle = new Trail(Optional.of(reached.get(reached.size() / 2)), _ -> {});

        Load load = loadOf(current, () -> count(TableSource.of(current.system, table, options, fromMiddle)));

        assertThat(load.rows()).isBetween(size / 3L, size * 2L / 3);
        assertThat(load.visitedPerRow()).as("%s", load).isBetween(1.0, 1.3);
        assertThat(load.matchingPerRow()).as("%s", load).isBetween(1.0, 3.0);
    }

    @ParameterizedTest
    @ValueSource(ints = {SMALL, LARGE})
    void partitions(int size) throws SQLException {
        assertSplitCheaply(size, loadOf(current, () -> count(source(current, size, Sap.transport(FETCH_SIZE, 4)))));
    }

    @ParameterizedTest
    @ValueSource(ints = {SMALL, LARGE})
    void plannedAsSparkDoes(int size) throws SQLException {
        Source source =
                source(current, size, ReadOptions.DEFAULT.withTransport(new Transport(true, FETCH_SIZE, 4, 0, 0)));

        assertSplitCheaply(size, loadOf(current, () -> {
            try (Scan planner = source.scan(EVERYTHING)) {
                return planner.allSplits().stream()
                        .mapToLong(split -> count(source, split))
                        .sum();
            }
        }));
    }

    @ParameterizedTest
    @ValueSource(ints = {SMALL, LARGE})
    void classic(int size) throws SQLException {
        assertSplitCheaply(size, loadOf(classic, () -> count(source(classic, size, Sap.transport(FETCH_SIZE, 0)))));
    }

    private static void assertSplitCheaply(int size, Load load) {
        assertThat(load.rows()).isEqualTo(size);
        assertThat(load.visitedPerRow()).as("%s", load).isBetween(1.0, 4.0);
    }

    private static Load loadOf(Sap sap, LongSupplier read) throws SQLException {
        Queue<TableCall> calls = new ConcurrentLinkedQueue<>();
        sap.demo.beforeTableRead(calls::add);
        sap.demo.resetStatistics();
        long rows = read.getAsLong();
        Verdict verdict = judge.judge(calls.stream()
                .filter(call -> !call.noData())
                .map(call -> new Select(
                        call.table(), call.fields(), call.clause(), call.sorted(), call.rowSkips(), call.rowCount()))
                .toList());
        Load load = new Load(
                rows,
                (double) verdict.total().visited() / rows,
                (double) verdict.total().matching() / rows);
        if (System.getProperty("spile.calls") != null) {
            System.out.println(verdict + "\n" + load);
        }
        assertThat(verdict.total().read())
                .as("the rows that PostgreSQL gives for the demo system's calls")
                .isEqualTo(sap.demo.statistics().rowsRead());
        return load;
    }

    private static String ledger(int size) {
        return "ZLEDGER_" + size;
    }

    /** The first key fields tell an index nothing. Documents have four lines, and numbers from three ranges. */
    private static Content lines(int size) {
        int rowsInRange = size / 3;
        String document = "['01', '18', '49'][1 + i // %d] || lpad((i %% %d // 4)::VARCHAR, 8, '0')"
                .formatted(rowsInRange, rowsInRange);
        return new Content.Computed(
                size, List.of("'001'", "'0L'", "'1000'", "'2026'", document, "'00000' || (i % 4 + 1)", "i"));
    }

    private static Source source(Sap sap, int size, ReadOptions options) {
        return TableSource.open(sap.system, ledger(size), options);
    }

    private static long count(Source source) {
        return count(new ScanReader(source.scan(EVERYTHING)));
    }

    private static long count(Source source, Split split) {
        try (Scan task = source.scan(EVERYTHING)) {
            return count(task.open(split));
        }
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
}
