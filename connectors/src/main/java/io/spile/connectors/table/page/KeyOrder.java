package io.spile.connectors.table.page;

import io.spile.connectors.table.field.SapTable;
import io.spile.connectors.table.line.Line;
import io.spile.spi.scan.SourceException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Puts rows in key order, and checks that SAP's idea of that order is ours. If it were not, paging would lose rows. */
final class KeyOrder {
    private static final int SPOT_CHECKS = 32;

    private KeyOrder() {}

    private record Keyed(Key key, Line line) {}

    /** For rows that came in any order. */
    static Page sorted(Page page, SapTable table) {
        KeyReader keys = page.keys();
        List<Keyed> rows = page.lines().stream()
                .map(line -> new Keyed(keys.read(line), line))
                .sorted(Comparator.comparing(Keyed::key))
                .toList();
        for (Keyed row : rows) {
            if (!page.region().mayHold(row.key())) {
                throw outOfOrder(page, row.line(), table);
            }
        }
        return new Page(
                page.region(), page.layout(), rows.stream().map(Keyed::line).toList(), page.slots());
    }

    /** For rows that SAP has sorted. */
    static Page checked(Page page, SapTable table) {
        KeyReader keys = page.keys();
        int last = page.lines().size() - 1;
        Key previous = new Key(List.of());
        for (int row : IntStream.rangeClosed(0, SPOT_CHECKS)
                .map(spot -> last * spot / SPOT_CHECKS)
                .toArray()) {
            Key key = keys.read(page.lines().get(row));
            if (key.isPortable()) {
                if (key.comparePrefix(previous) < 0 || !page.region().mayHold(key)) {
                    throw outOfOrder(page, page.lines().get(row), table);
                }
                previous = key;
            }
        }
        return page;
    }

    private static SourceException outOfOrder(Page page, Line line, SapTable table) {
        return table.cannotRead("SAP sent " + page.describe(line) + " out of key order, so reading on could lose rows."
                + " Try another READ_TABLE_FUNCTION, and please report this");
    }
}
