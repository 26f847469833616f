package io.spile.sources.table.page;

import io.spile.sources.table.field.SapTable;
import io.spile.sources.table.field.TableField;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/**
 * A place in a table's key order, as plain text that can be stored. It is a {@link Cut}, and so is exact also where keys
 * repeat or cannot be spelled.
 *
 * @param key the stored form of the first key fields
 * @param after whether the rows whose key starts so lie before the bookmark
 */
public record Bookmark(List<String> key, boolean after) {
    public Bookmark {
        key = List.copyOf(key);
    }

    static Bookmark of(Cut cut) {
        return new Bookmark(cut.prefix().values().stream().map(KeyValue::text).toList(), cut.after());
    }

    Cut cut(SapTable table) {
        List<KeyValue> values = new ArrayList<>();
        for (TableField field : table.key().stream().limit(key.size()).toList()) {
            String text = key.get(values.size());
            boolean isNumber = field.kind().isFixedPoint();
            if (!KeyValue.ofText(text).canBeSent(field) || (isNumber && !text.matches("-?[0-9]+(\\.[0-9]+)?"))) {
                break;
            }
            values.add(isNumber ? KeyValue.ofNumber(new BigDecimal(text)) : KeyValue.ofText(text));
        }
        if (key.isEmpty() || values.size() < key.size()) {
            throw table.cannotRead("an earlier read stopped at " + key + ", which does not fit its key any more");
        }
        // Nothing is known of the rows around it, and pinning too much costs only a few short calls.
        return new Cut(new Key(values), after).pinning(values.size());
    }
}
