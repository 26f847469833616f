package io.spile.connectors.table.page;

import io.spile.connectors.table.field.TableField;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * How closely keys lie: so many rows between two of them. From that follows a guess of where some more rows will end.
 * A bad guess costs time and no row, since any cut is a true one.
 */
record Density(Key lower, Key upper, int rows, List<TableField> fields) {
    /** Nothing if the keys do not differ. */
    static Optional<Density> between(Key lower, Key upper, int rows, List<TableField> fields) {
        return Optional.of(new Density(lower, upper, rows, fields))
                .filter(density -> density.field() < Math.min(lower.size(), upper.size()));
    }

    /** The first key field in which the rows differ. */
    int field() {
        return lower.commonLength(upper);
    }

    /** Where so many rows behind a key would end. The key must reach as far as {@link #field}. */
    Optional<Cut> ahead(Key start, double wantedRows) {
        return advance(start, field(), lower.get(field()), upper.get(field()), wantedRows / rows);
    }

    /** The end of so many values behind the key's last, of whose spacing nothing is known. */
    Optional<Cut> valuesAhead(Key start, double values) {
        int last = start.size() - 1;
        return advance(start, last, start.get(last), start.get(last), values);
    }

    /** How many values of {@link #field}, used or not, so many rows take. */
    double valuesFor(int wantedRows) {
        KeyValue from = lower.get(field());
        KeyValue to = upper.get(field());
        return KeyAxis.of(fields.get(field()), to, from, to)
                .map(axis -> distance(axis, from, to).doubleValue() * wantedRows / rows)
                .orElse(0.0);
    }

    private Optional<Cut> advance(Key start, int field, KeyValue from, KeyValue to, double times) {
        KeyValue value = start.get(field);
        if (!value.canBeSent(fields.get(field))) {
            return Optional.empty();
        }
        return KeyAxis.of(fields.get(field), value, from, to)
                .flatMap(axis -> axis.valueAt(axis.position(value)
                        .add(distance(axis, from, to)
                                .multiply(BigDecimal.valueOf(times))
                                .max(BigDecimal.ONE))))
                .map(start.first(field)::then)
                .filter(guess -> guess.canBeSent(fields))
                .map(guess -> new Cut(guess, true).pinning(field));
    }

    private static BigDecimal distance(KeyAxis axis, KeyValue from, KeyValue to) {
        return axis.position(to).subtract(axis.position(from)).max(BigDecimal.ONE);
    }
}
