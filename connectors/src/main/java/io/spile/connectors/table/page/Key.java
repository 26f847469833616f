package io.spile.connectors.table.page;

import io.spile.connectors.table.clause.Condition;
import io.spile.connectors.table.field.TableField;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The values of a table's key fields, or of the first of them. */
record Key(List<KeyValue> values) implements Comparable<Key>, Serializable {
    int size() {
        return values.size();
    }

    KeyValue get(int field) {
        return values.get(field);
    }

    Key first(int fields) {
        return new Key(List.copyOf(values.subList(0, fields)));
    }

    Key then(KeyValue value) {
        return new Key(Stream.concat(values.stream(), Stream.of(value)).toList());
    }

    boolean canBeSent(List<TableField> fields) {
        return IntStream.range(0, size()).allMatch(field -> get(field).canBeSent(fields.get(field)));
    }

    boolean isPortable() {
        return values.stream().allMatch(KeyValue::portable);
    }

    /** How many of the first values are the same in both. */
    int commonLength(Key other) {
        int length = 0;
        while (length < Math.min(size(), other.size()) && get(length).equals(other.get(length))) {
            length++;
        }
        return length;
    }

    /** Compares the values that both have. */
    int comparePrefix(Key other) {
        for (int field = 0; field < Math.min(size(), other.size()); field++) {
            int order = get(field).compareTo(other.get(field));
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    @Override
    public int compareTo(Key other) {
        int order = comparePrefix(other);
        return order != 0 ? order : Integer.compare(size(), other.size());
    }

    /** A condition that this key meets. Others may too, if a value cannot be sent. */
    Condition matching(List<TableField> fields) {
        List<Condition> terms = new ArrayList<>();
        for (int field = 0; field < size(); field++) {
            if (get(field).canBeSent(fields.get(field))) {
                terms.add(Condition.compare(fields.get(field), "=", get(field).text()));
            }
        }
        return Condition.all(terms);
    }
}
