package io.spile.connectors.table.page;

import io.spile.connectors.table.field.SapTable;
import io.spile.connectors.table.field.TableField;
import io.spile.spi.scan.Bookmark;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Between a {@link Cut} and its stored form. */
final class Bookmarks {
    private Bookmarks() {}

    static Bookmark of(Cut cut) {
        return new Bookmark(cut.prefix().values().stream().map(KeyValue::text).toList(), cut.after());
    }

    static Cut cut(Bookmark bookmark, SapTable table) {
        List<String> key = bookmark.key();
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
        return new Cut(new Key(values), bookmark.after()).pinning(values.size());
    }
}
