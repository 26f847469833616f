package io.spile.connectors.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.demo.Generation;
import io.spile.demo.database.Change;
import io.spile.demo.database.Row;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each row holds its own key and version in both of its wide columns, so a row that never existed gives itself away. */
class ConcurrentChangesTest {
    @RegisterExtension
    static final Generations SYSTEMS = new Generations();

    private static final String TABLE = "ZCHANGING";
    private static final List<String> FIELDS = List.of("NAME:CHAR:20:key", "A:CHAR:400", "B:CHAR:400");
    private static final List<String> STEMS = List.of("Left door ", "{", "a|", "plain");

    @ParameterizedTest
    @CsvSource({"CURRENT,0,0", "CURRENT,3,0", "EARLY,0,0", "CLASSIC,0,0", "CLASSIC,0,3", "CLASSIC,3,0"})
    void unchangedRowsArriveOnceAndEveryRowIsWhole(Generation generation, int partitions, int threads) {
        Sap sap = SYSTEMS.get(generation);
        List<String> keys = new ArrayList<>(
                IntStream.range(0, 400).mapToObj(i -> key(2 * i)).toList());
        sap.addTable(
                TABLE, "TRANSP", FIELDS, keys.stream().map(key -> row(key, 0)).toList());
        Set<String> neverDeleted = new HashSet<>(keys);
        Random random = new Random(7);
        List<Integer> unused = new ArrayList<>(
                IntStream.range(0, 2000).mapToObj(i -> 2 * i + 1).toList());
        sap.demo.beforeTableRead(call -> {
            synchronized (keys) {
                String deleted = keys.remove(random.nextInt(keys.size()));
                String updated = keys.get(random.nextInt(keys.size()));
                String inserted = key(unused.remove(random.nextInt(400)));
                keys.add(inserted);
                neverDeleted.remove(deleted);
                sap.demo.change(
                        TABLE,
                        new Change(
                                List.of(row(inserted, 0)),
                                List.of(row(updated, unused.size())),
                                List.of(Row.of(deleted))));
            }
        });

        List<List<Object>> rows = sap.read(
                TABLE, Sap.through("RFC_READ_TABLE").withTransport(new Transport(true, 240, threads, partitions, 0)));

        assertThat(neverDeleted).hasSizeBetween(100, 399);
        assertThat(rows).extracting(List::getFirst).doesNotHaveDuplicates().containsAll(neverDeleted);
        assertThat(rows).allSatisfy(row -> {
            assertThat((String) row.get(1)).startsWith(row.getFirst() + " v");
            assertThat(row.get(2)).isEqualTo(row.get(1));
        });
    }

    @Test
    void aRowThatIsUpdatedBetweenItsCallsIsReadAgainAlone() {
        Sap sap = SYSTEMS.get(Generation.CLASSIC);
        sap.addTable(TABLE, "TRANSP", FIELDS, List.of(row("one", 0), row("two", 0)));
        AtomicInteger calls = new AtomicInteger();
        sap.demo.beforeTableRead(call -> {
            if (calls.incrementAndGet() == 2) {
                sap.demo.update(TABLE, row("two", 1));
            }
        });
        assertThat(sap.read(TABLE, Sap.through("RFC_READ_TABLE")))
                .containsExactly(List.of("one", "one v0", "one v0"), List.of("two", "two v1", "two v1"));
        assertThat(sap.demo.tableCalls().getLast().clause()).isEqualTo("NAME = 'two'");
    }

    @Test
    void aRowThatNeverRestsIsAnErrorAndNotAMixture() {
        Sap sap = SYSTEMS.get(Generation.CLASSIC);
        sap.addTable(TABLE, "TRANSP", FIELDS, List.of(row("busy", 0)));
        AtomicInteger version = new AtomicInteger();
        sap.demo.beforeTableRead(call -> sap.demo.update(TABLE, row("busy", version.incrementAndGet())));
        assertThatThrownBy(() -> sap.read(TABLE, Sap.through("RFC_READ_TABLE")))
                .hasMessageContainingAll(TABLE, "NAME = 'busy'", "changed between them");
    }

    private static String key(int number) {
        return STEMS.get(number / 2 % STEMS.size()) + "%04d".formatted(number);
    }

    private static Row row(String key, int version) {
        return Row.of(key, key + " v" + version, key + " v" + version);
    }
}
