package io.spile.connectors.table;

import io.spile.demo.Generation;
import io.spile.demo.database.Row;
import io.spile.demo.dictionary.FieldValues;
import io.spile.demo.dictionary.TableDefinition;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A table or view with a random key, and behind that the columns TAG, which has ten values, and ID, which is unique. */
final class RandomTable {
    static final String NAME = "ZRANDOM";

    /**
     * @param low the values in a row near the lower end of the type
     * @param high those that end at its upper end
     */
    private record Type(String declaration, IntFunction<Object> low, IntFunction<Object> high, List<String> odd) {}

    private static final List<String> ODD_TEXTS =
            List.of("", " a", "Left door", "Left", "{x", "O'Neil", "a%", "(", "ALL RIGHTS", "ü", "zzzzzzzzzz", "42");
    private static final List<Type> TYPES = List.of(
            new Type("CHAR:10", "%010d"::formatted, i -> 9_999_999_999L - i, ODD_TEXTS),
            new Type("CHAR:10", "A-%d"::formatted, i -> "ZZZZZ%05X".formatted(0xFFFFF - i), ODD_TEXTS),
            new Type("CHAR:10", i -> "Lef" + (char) ('a' + i % 26) + " " + i, i -> "(%d)".formatted(i), ODD_TEXTS),
            new Type("SSTR:10", "%06d"::formatted, "z%d"::formatted, ODD_TEXTS),
            new Type("NUMC:5", "%05d"::formatted, i -> 99_999 - i, List.of("", "12 4", "ABCDE")),
            new Type(
                    "DATS:",
                    i -> day(LocalDate.of(1582, 10, 4).minusDays(i)),
                    i -> day(LocalDate.of(9999, 12, 31).minusDays(i)),
                    List.of("", "00000000", "00010101", "20230231", "15821015")),
            new Type("TIMS:", RandomTable::time, i -> time(86_399 - i), List.of("", "240000", "999999")),
            new Type("INT1:", i -> i % 256, i -> 255 - i % 256, List.of("0")),
            new Type("INT2:", i -> Short.MIN_VALUE + i, i -> Short.MAX_VALUE - i, List.of("0")),
            new Type("INT4:", i -> i - 50, i -> Integer.MAX_VALUE - i, List.of("-2147483648")),
            new Type("INT8:", i -> Long.MIN_VALUE + i, i -> Long.MAX_VALUE - i, List.of("0")),
            new Type(
                    "DEC:6,2",
                    i -> BigDecimal.valueOf(i - 50, 2),
                    i -> BigDecimal.valueOf(999_999 - i, 2),
                    List.of("-9999.99")),
            new Type("RAW:4", i -> "%08X".formatted(i << 12), i -> "%08X".formatted(~(i << 12)), List.of("00000001")));

    private record Field(Type type, int values, int spacing, int oddPerCent, int highPerCent) {
        Object value(Random random) {
            if (random.nextInt(100) < oddPerCent) {
                return type.odd().get(random.nextInt(type.odd().size()));
            }
            // The smaller of two makes the low values crowded.
            int number = Math.min(random.nextInt(values), random.nextInt(values)) * spacing;
            return (random.nextInt(100) < highPerCent ? type.high() : type.low()).apply(number);
        }
    }

    final boolean isView;
    private final List<Field> key = new ArrayList<>();
    private final Set<List<String>> usedKeys = new HashSet<>();
    private final Random random;
    private final TableDefinition definition;
    private int lastId;

    RandomTable(Sap sap, Random random, int rows, boolean isView) {
        this.random = random;
        this.isView = isView;
        // A classic system cannot read a table that has a string.
        List<Type> types = TYPES.stream()
                .filter(type -> sap.generation != Generation.CLASSIC
                        || !type.declaration().startsWith("SSTR"))
                .toList();
        int fields = 1 + random.nextInt(5);
        int varied = random.nextInt(fields);
        for (int field = 0; field < fields; field++) {
            key.add(new Field(
                    oneOf(types),
                    field == varied ? oneOf(List.of(60, 1000)) : oneOf(List.of(1, 1, 3, 12)),
                    oneOf(List.of(1, 1, 10, 37)),
                    oneOf(List.of(0, 0, 3, 20)),
                    oneOf(List.of(0, 50, 100))));
        }
        List<String> declarations = new ArrayList<>(IntStream.range(0, fields)
                .mapToObj(field -> "K" + field + ":" + key.get(field).type().declaration() + ":key")
                .toList());
        declarations.addAll(List.of("TAG:INT4", "ID:INT4"));
        sap.addTable(NAME, isView ? "VIEW" : "TRANSP", declarations, List.of());
        definition = sap.demo.definition(NAME);
        sap.demo.insert(NAME, newRows(rows).toArray(Row[]::new));
    }

    boolean hasType(String... names) {
        return key.stream()
                .anyMatch(field -> Arrays.stream(names).anyMatch(field.type().declaration()::startsWith));
    }

    int tagColumn() {
        return key.size();
    }

    int idColumn() {
        return key.size() + 1;
    }

    long id(Row row) {
        return Long.parseLong(row.text(idColumn()));
    }

    /** Up to so many rows. In a table, their keys have never been used. */
    List<Row> newRows(int count) {
        List<Row> rows = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            List<String> values = new ArrayList<>();
            for (int field = 0; field < key.size(); field++) {
                String value = key.get(field).value(random).toString();
                values.add(FieldValues.canonical(definition.fields().get(field), value));
            }
            if (usedKeys.add(List.copyOf(values)) || isView) {
                values.addAll(List.of(Integer.toString(random.nextInt(10)), Integer.toString(++lastId)));
                rows.add(new Row(values));
            }
        }
        return rows;
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String day(LocalDate date) {
        return date.format(DateTimeFormatter.BASIC_ISO_DATE);
    }

    private static String time(int second) {
        return "%02d%02d%02d".formatted(second / 3600, second / 60 % 60, second % 60);
    }

    @Override
    public String toString() {
        return (isView ? "view " : "table ")
                + key.stream().map(field -> field.type().declaration()).toList();
    }
}
