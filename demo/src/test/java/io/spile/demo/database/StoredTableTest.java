package io.spile.demo.database;

import static io.spile.demo.dictionary.TableField.field;
import static org.assertj.core.api.Assertions.assertThat;

import io.spile.demo.dictionary.DataType;
import io.spile.demo.dictionary.TableDefinition;
import io.spile.demo.dictionary.TableField;
import io.spile.demo.dictionary.TableKind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** The block index may spare work, but must never lose or misplace a row. A list in Java says what is right. */
class StoredTableTest {
    /** One key field for each way of storing a value. */
    private static final List<TableField> KEY = List.of(
            field("TEXT", DataType.CHAR, 1, "").asKey(),
            field("SMALL", DataType.INT4, "").asKey(),
            field("LARGE", DataType.DEC, 25, 1, "").asKey());

    private static final Comparator<Row> KEY_ORDER = Comparator.<Row, String>comparing(row -> row.text(0))
            .thenComparingInt(row -> Integer.parseInt(row.text(1)))
            .thenComparingDouble(row -> Double.parseDouble(row.text(2)));

    @Property(tries = 1, seed = "20260115", shrinking = ShrinkingMode.OFF)
    void selectsWhatAFilteredListHolds(@ForAll long seed) {
        Random random = new Random(seed);
        TreeSet<Row> rows = new TreeSet<>(KEY_ORDER);
        try (Database database = new Database()) {
            List<Row> first = fresh(rows, 9000, random);
            database.define(TableDefinition.of("ZRANDOM", TableKind.TRANSP, "", KEY), new Content.Listed(() -> first));
            StoredTable table = database.table("ZRANDOM");
            for (int round = 0; round < 3; round++) {
                for (int i = 0; i < 15; i++) {
                    check(table, rows, random);
                }
                List<Row> deleted =
                        rows.stream().filter(_ -> random.nextInt(200) == 0).toList();
                table.apply(new Change(fresh(rows, 1 + round * round * 20, random), List.of(), deleted));
                deleted.forEach(rows::remove);
            }
        }
    }

    @Example
    void aKeyPageTouchesOnlyTheBlocksFromItsStart() {
        List<List<String>> firstKeys = IntStream.range(0, 5000)
                .mapToObj(block -> List.of(Character.toString('A' + block / 1000), String.valueOf(block % 1000 * 10)))
                .toList();
        BlockIndex index = new BlockIndex(KEY.subList(0, 2), firstKeys);
        Condition after = new Condition.Or(List.of(
                new Condition.Comparison(KEY.get(0), Operator.GT, "C"),
                new Condition.And(List.of(
                        new Condition.Comparison(KEY.get(0), Operator.EQ, "C"),
                        new Condition.Comparison(KEY.get(1), Operator.GT, "5005")))));
        assertThat(index.first(after, 0, 5000)).hasValue(2500);
        assertThat(index.first(new Condition.Not(after), 2501, 5000)).isEmpty();
    }

    @Example
    void aListOfKeysTouchesOnlyTheirBlocks() {
        TableField number = KEY.get(1);
        BlockIndex index = new BlockIndex(
                List.of(number),
                IntStream.range(0, 5000)
                        .mapToObj(block -> List.of(String.valueOf(block * 10)))
                        .toList());
        List<Condition> keys = Stream.of("15", "17", "20005", "49999")
                .<Condition>map(value -> new Condition.Comparison(number, Operator.EQ, value))
                .toList();
        assertThat(index.first(new Condition.Or(keys), 2, 5000)).hasValue(2000);
        assertThat(index.last(new Condition.Or(keys), 0, 64)).hasValue(1);
        assertThat(index.within(new Condition.Or(keys), 0, 64)).isEqualTo(new Condition.Or(keys.subList(0, 2)));
    }

    @Example
    void staysInOrderWhenOneBlockOutgrowsItsPlace() {
        TreeSet<Row> rows = new TreeSet<>(KEY_ORDER);
        Random random = new Random(1);
        try (Database database = new Database()) {
            database.define(TableDefinition.of("ZEMPTY", TableKind.TRANSP, "", KEY), new Content.Listed(List::of));
            StoredTable table = database.table("ZEMPTY");
            check(table, rows, random);
            table.apply(Change.inserting(fresh(rows, 17_000, random)));
            for (int i = 0; i < 3; i++) {
                check(table, rows, random);
            }
        }
    }

    private static void check(StoredTable table, NavigableSet<Row> rows, Random random) {
        Condition condition = condition(3, random);
        List<Row> matching = rows.stream().filter(row -> holds(condition, row)).toList();
        int skip = random.nextInt(3) * random.nextInt(1500);
        int limit = skip + 1 + random.nextInt(4000);
        List<Row> page = matching.stream().limit(limit).skip(skip).toList();
        assertThat(select(table, new Selection(KEY, condition, true, skip, limit)))
                .as("%s", condition)
                .isEqualTo(page);
        List<Row> unsorted = select(table, new Selection(KEY, condition, false, 0, Long.MAX_VALUE));
        assertThat(unsorted.size()).as("%s", condition).isEqualTo(matching.size());
        assertThat(new HashSet<>(unsorted).containsAll(matching))
                .as("%s", condition)
                .isTrue();
    }

    private static List<Row> fresh(NavigableSet<Row> rows, int count, Random random) {
        return Stream.generate(() -> Row.of(value(0, random), value(1, random), value(2, random)))
                .filter(rows::add)
                .limit(count)
                .toList();
    }

    private static String value(int position, Random random) {
        return switch (position) {
            case 0 -> List.of("", "B", "a").get(random.nextInt(3));
            case 1 -> String.valueOf(random.nextInt(-2, 2) * 9);
            default -> BigDecimal.valueOf(random.nextInt(-2000, 2000), 1).toPlainString();
        };
    }

    private static Condition condition(int depth, Random random) {
        int position = random.nextInt(KEY.size());
        return switch (depth == 0 ? 0 : random.nextInt(6)) {
            case 1, 2 -> new Condition.And(List.of(condition(depth - 1, random), condition(depth - 1, random)));
            case 3 -> new Condition.Or(List.of(condition(depth - 1, random), condition(depth - 1, random)));
            case 4 -> new Condition.Not(condition(depth - 1, random));
            case 5 ->
                new Condition.Or(Stream.<Condition>generate(
                                () -> new Condition.Comparison(KEY.get(position), Operator.EQ, value(position, random)))
                        .limit(position == 2 ? 40 : 2)
                        .toList());
            default ->
                new Condition.Comparison(
                        KEY.get(position), List.of(Operator.values()).get(random.nextInt(6)), value(position, random));
        };
    }

    private static boolean holds(Condition condition, Row row) {
        return switch (condition) {
            case Condition.And and -> and.terms().stream().allMatch(term -> holds(term, row));
            case Condition.Or or -> or.terms().stream().anyMatch(term -> holds(term, row));
            case Condition.Not not -> !holds(not.term(), row);
            case Condition.Comparison(TableField field, Operator operator, String value) ->
                operator.holds(compare(field, row, value));
            default -> throw new AssertionError(condition);
        };
    }

    private static int compare(TableField field, Row row, String value) {
        return switch (field.name()) {
            case "TEXT" -> row.text(0).compareTo(value);
            case "SMALL" -> Integer.compare(Integer.parseInt(row.text(1)), Integer.parseInt(value));
            default -> new BigDecimal(row.text(2)).compareTo(new BigDecimal(value));
        };
    }

    private static List<Row> select(StoredTable table, Selection selection) {
        List<Row> rows = new ArrayList<>();
        List<String> cells = new ArrayList<>();
        table.select(selection, new CellSink() {
            @Override
            public void startRow() {
                cells.clear();
            }

            @Override
            public void cell(int column, char[] text, int from, int to) {
                cells.add(new String(text, from, to - from));
            }

            @Override
            public void endRow() {
                rows.add(new Row(cells));
            }
        });
        return rows;
    }
}
