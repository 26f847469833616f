package io.spile.demo.erp;

import static java.util.Objects.requireNonNull;

import io.spile.demo.database.Row;
import io.spile.demo.dictionary.FieldValues;
import io.spile.demo.dictionary.TableDefinition;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One row of a table, filled field by field with canonical values. */
final class WorkArea {
    /** What all work areas of a table share. */
    static final class Layout {
        private final TableDefinition definition;
        private final Map<String, Integer> positions = new HashMap<>();
        private final String[] initial;
        private final Map<Layout, int[]> positionsInOthers = new ConcurrentHashMap<>();

        Layout(TableDefinition definition, String client) {
            this.definition = definition;
            // Interned names are found by identity, millions of times for one table.
            definition.fields().forEach(field -> positions.put(field.name().intern(), positions.size()));
            initial = definition.fields().stream().map(FieldValues::initial).toArray(String[]::new);
            initial[0] = client;
        }

        TableDefinition definition() {
            return definition;
        }

        /** For each field, where the other table has it, or -1. */
        private int[] positionsIn(Layout other) {
            return positionsInOthers.computeIfAbsent(
                    other,
                    _ -> definition.fields().stream()
                            .mapToInt(field -> other.positions.getOrDefault(field.name(), -1))
                            .toArray());
        }
    }

    private final Layout layout;
    private final String[] values;

    WorkArea(Layout layout) {
        this.layout = layout;
        this.values = layout.initial.clone();
    }

    /** SAP stores the smallest units of any currency as hundredths: 1000 yen are 10.00, and one dinar is 10.00 too. */
    static String amount(long smallestUnits) {
        return BigDecimal.valueOf(smallestUnits, 2).toString();
    }

    static String quantity(long thousandths) {
        return BigDecimal.valueOf(thousandths, 3).toString();
    }

    static String pieces(int count) {
        return count + ".000";
    }

    static String date(LocalDate date) {
        return Integer.toString(date.getYear() * 10_000 + date.getMonthValue() * 100 + date.getDayOfMonth());
    }

    static String time(LocalTime time) {
        return NumberRange.padded(time.getHour() * 10_000L + time.getMinute() * 100L + time.getSecond(), 6);
    }

    WorkArea set(String field, String value) {
        values[position(field)] = value;
        return this;
    }

    /** Null leaves the date initial. */
    WorkArea setDate(String field, @Nullable LocalDate date) {
        return date == null ? this : set(field, date(date));
    }

    WorkArea setAmount(String field, long smallestUnits) {
        return set(field, amount(smallestUnits));
    }

    /** Fills a NUMC field. */
    WorkArea setDigits(String field, int number) {
        int position = position(field);
        values[position] = NumberRange.padded(number, layout.initial[position].length());
        return this;
    }

    /** Takes over the fields that have the same name, as ABAP's MOVE-CORRESPONDING does. */
    WorkArea setCorresponding(WorkArea other) {
        int[] sources = layout.positionsIn(other.layout);
        for (int i = 0; i < values.length; i++) {
            if (sources[i] >= 0) {
                values[i] = other.values[sources[i]];
            }
        }
        return this;
    }

    String get(String field) {
        return values[position(field)];
    }

    Row toRow() {
        return new Row(Arrays.asList(values));
    }

    private int position(String field) {
        return requireNonNull(layout.positions.get(field), field);
    }
}
