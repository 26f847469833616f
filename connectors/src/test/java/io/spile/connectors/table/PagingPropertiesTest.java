package io.spile.connectors.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.spile.connectors.table.field.SapTable;
import io.spile.demo.Generation;
import io.spile.demo.database.Change;
import io.spile.demo.database.Row;
import io.spile.spi.scan.Bookmark;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.Resumption;
import io.spile.spi.scan.Rows;
import io.spile.spi.scan.ScanRequest;
import io.spile.spi.scan.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random keys in small pages. {@code -Dspile.seeds=500} tries more of them. */
class PagingPropertiesTest {
    @RegisterExtension
    static final Generations SYSTEMS = new Generations();

    private static final int PAGE_ROWS = 24;
    private static final List<Reading> READINGS = List.of(Reading.values());
    private static final List<Generation> GENERATIONS = List.of(Generation.values());

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("spile.seeds", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void unchangedRowsArriveOnceAndInKeyOrder(int seed) {
        Random random = new Random(seed * 7919L);
        Sap sap = system(seed);
        RandomTable table = new RandomTable(sap, random, 200, seed % 4 == 3);
        Reading reading = READINGS.get((seed + seed / 3) % 3);
        int lowestTag = random.nextBoolean() ? 0 : 6;
        boolean isPushed = random.nextBoolean();
        Predicate predicate = lowestTag > 0 && isPushed
                ? new Predicate.Comparison(table.tagColumn(), Predicate.Operator.GREATER_OR_EQUAL, (long) lowestTag)
                : Predicate.ALWAYS;
        String filter = lowestTag > 0 && !isPushed ? "TAG >= " + lowestTag : "";
        List<Row> unchanged = new ArrayList<>(sap.demo.rows(RandomTable.NAME));
        if (!table.isView && random.nextBoolean()) {
            keepChanging(sap, table, unchanged, random);
        }

        List<Object> ids = reading.values(
                TableSource.open(sap.system, RandomTable.NAME, reading.options(PAGE_ROWS, filter)),
                new ScanRequest(List.of(table.idColumn()), predicate));

        List<Object> expected = unchanged.stream()
                .filter(row -> Integer.parseInt(row.text(table.tagColumn())) >= lowestTag)
                .<Object>map(table::id)
                .toList();
        assertThat(ids).as("%s", table).doesNotHaveDuplicates().containsAll(expected);
        if (reading != Reading.PARTITIONS && isOrderedWhole(sap, table)) {
            assertThat(ids.stream().filter(expected::contains)).as("%s", table).isEqualTo(expected);
        }
        assertThat(sap.demo.dumps()).isEmpty();
        assertThat(sap.demo.auditEvents()).isEmpty();
        assertThat(sap.demo.tableCalls()).as("%s", table).hasSizeLessThan(300);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aReadGoesOnFromEachBookmark(int seed) {
        Sap sap = system(seed);
        RandomTable table = new RandomTable(sap, new Random(seed * 104_729L), 70, seed % 4 == 3);
        List<Bookmark> bookmarks = new ArrayList<>();
        List<Integer> rowsBefore = new ArrayList<>();
        ScanRequest request = new ScanRequest(List.of(table.idColumn()), Predicate.ALWAYS);
        int[] rows = {0};
        Reading.SERIAL.read(source(sap, new Resumption(Optional.empty(), bookmarks::add)), request, batch -> {
            rows[0] += batch.rowCount();
            rowsBefore.addAll(Collections.nCopies(bookmarks.size() - rowsBefore.size(), rows[0]));
        });
        List<Object> all = Reading.SERIAL.values(source(sap, Resumption.NONE), request);

        for (int i = 0; i < bookmarks.size(); i++) {
            Resumption resumption = new Resumption(Optional.of(bookmarks.get(i)), _ -> {});
            assertThat(Reading.SERIAL.values(source(sap, resumption), request))
                    .as("%s from %s", table, bookmarks.get(i))
                    .containsExactlyInAnyOrderElementsOf(all.subList(rowsBefore.get(i), all.size()));
        }
        assertThat(all).hasSameSizeAs(sap.demo.rows(RandomTable.NAME));
        assertThat(sap.demo.dumps()).isEmpty();
        assertThat(sap.demo.auditEvents()).isEmpty();
    }

    /** Tuples of any columns, taken from most of the rows. */
    @ParameterizedTest
    @MethodSource("seeds")
    void aListOfKeysFindsItsRowsOnceAndInKeyOrder(int seed) {
        Random random = new Random(seed * 15_485_863L);
        Sap sap = SYSTEMS.get(seed % 2 == 0 ? Generation.CURRENT : Generation.EARLY);
        RandomTable table = new RandomTable(sap, random, 800, seed % 4 == 3);
        Source source = TableSource.open(sap.system, RandomTable.NAME, Reading.SERIAL.options(0, ""));
        List<List<Object>> rows = Rows.of(source);
        int prefix = random.nextInt(table.tagColumn() + 1);
        List<Integer> columns = IntStream.rangeClosed(0, table.idColumn())
                .filter(column ->
                        column < prefix || random.nextInt(3) == 0 || (prefix == 0 && column == table.idColumn()))
                .boxed()
                .toList()
                .reversed();
        List<List<Object>> tuples = new ArrayList<>();
        Set<String> listed = new HashSet<>();
        for (List<Object> row : rows) {
            List<Object> tuple = columns.stream().map(row::get).toList();
            if (random.nextInt(3) > 0 && !tuple.contains(null)) {
                tuples.add(tuple);
                listed.add(spelled(tuple));
            }
        }
        Collections.shuffle(tuples, random);
        Reading reading = READINGS.get(seed / 4 % 3);

        List<Object> ids = reading.values(
                TableSource.open(sap.system, RandomTable.NAME, reading.options(300, "")),
                new ScanRequest(List.of(table.idColumn()), new Predicate.Keys(columns, tuples)));

        List<Object> expected = rows.stream()
                .filter(row ->
                        listed.contains(spelled(columns.stream().map(row::get).toList())))
                .map(List::getLast)
                .toList();
        assertThat(Set.copyOf(ids))
                .as("%s by %s", table, columns)
                .hasSameSizeAs(ids)
                .containsAll(expected);
        if (reading == Reading.SERIAL && !table.isView) {
            assertThat(ids.stream().filter(Set.copyOf(expected)::contains)).isEqualTo(expected);
        }
        assertThat(sap.demo.dumps()).isEmpty();
        assertThat(sap.demo.auditEvents()).isEmpty();
    }

    private static String spelled(List<Object> tuple) {
        return Arrays.deepToString(tuple.toArray());
    }

    /** A view's rows with one key come in any order, and so do those whose key a classic system cuts. */
    private static boolean isOrderedWhole(Sap sap, RandomTable table) {
        return !table.isView && (sap.generation != Generation.CLASSIC || !table.hasType("RAW", "INT2", "INT4", "INT8"));
    }

    private static void keepChanging(Sap sap, RandomTable table, List<Row> unchanged, Random random) {
        sap.demo.beforeTableRead(_ -> {
            synchronized (unchanged) {
                if (unchanged.size() > 2 && random.nextInt(3) == 0) {
                    Row deleted = unchanged.remove(random.nextInt(unchanged.size()));
                    Row updated = unchanged.remove(random.nextInt(unchanged.size()));
                    sap.demo.change(
                            RandomTable.NAME,
                            new Change(
                                    table.newRows(2), List.of(updated.with(table.tagColumn(), "7")), List.of(deleted)));
                }
            }
        });
    }

    private static Sap system(int seed) {
        return SYSTEMS.get(GENERATIONS.get(seed % 3));
    }

    private static Source source(Sap sap, Resumption resumption) {
        SapTable table = TableSource.describe(sap.system, RandomTable.NAME);
        return TableSource.of(sap.system, table, Reading.SERIAL.options(PAGE_ROWS, ""), resumption);
    }
}
