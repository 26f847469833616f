package io.spile.demo.database;

import io.spile.demo.database.Condition.And;
import io.spile.demo.database.Condition.Or;
import io.spile.demo.dictionary.TableField;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/**
 * The primary index that DuckDB lacks for ranges. Rows lie in key order, cut into numbered blocks, and this holds each
 * block's first key. A new row gets the number of the block that covers its key, although it lies at the table's end.
 */
final class BlockIndex {
    static final int BLOCK_ROWS = 2048;

    /** Beyond this, sorting the block for every page costs more than the page. */
    private static final int MAX_ADDED_ROWS = 8 * BLOCK_ROWS;

    private final List<TableField> key;
    private final List<List<String>> firstKeys;
    private final int[] addedRows;

    /** @param firstKeys as stored; none for an empty table, which still has one block */
    BlockIndex(List<TableField> key, List<List<String>> firstKeys) {
        this.key = key;
        this.firstKeys = firstKeys;
        this.addedRows = new int[Math.max(1, firstKeys.size())];
    }

    int blocks() {
        return addedRows.length;
    }

    /** The first block of {@code [from, to)} that may hold a row for the condition. */
    OptionalInt first(Condition condition, int from, int to) {
        return search(condition, from, to, false);
    }

    OptionalInt last(Condition condition, int from, int to) {
        return search(condition, from, to, true);
    }

    /**
     * A condition that is true for the same rows of the blocks {@code [from, to)}, without the alternatives that
     * lie outside them. Little is left of a long list of keys.
     */
    Condition within(Condition condition, int from, int to) {
        return pruned(condition, boxes(from, to));
    }

    /** Notes a new row, and gives the block that it belongs to. */
    int add(List<String> storedKey) {
        int block = blockOf(storedKey);
        addedRows[block]++;
        return block;
    }

    /** Whether the rows of the blocks {@code [from, to)} still lie in key order. */
    boolean isInKeyOrder(int from, int to) {
        return Arrays.stream(addedRows, from, to).allMatch(added -> added == 0);
    }

    boolean hasOvergrownBlock() {
        return Arrays.stream(addedRows).anyMatch(added -> added > MAX_ADDED_ROWS);
    }

    private int blockOf(List<String> storedKey) {
        int low = 0;
        int high = blocks() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (compare(firstKeys.get(middle), storedKey) <= 0) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private int compare(List<String> one, List<String> other) {
        int order = 0;
        for (int i = 0; i < key.size() && order == 0; i++) {
            order = Storage.compare(key.get(i), one.get(i), other.get(i));
        }
        return order;
    }

    private OptionalInt search(Condition condition, int from, int to, boolean backwards) {
        if (from >= to || !mayMatch(condition, boxes(from, to))) {
            return OptionalInt.empty();
        }
        if (to - from == 1) {
            return OptionalInt.of(from);
        }
        Condition rest = within(condition, from, to);
        int middle = (from + to) >>> 1;
        OptionalInt near = backwards ? search(rest, middle, to, true) : search(rest, from, middle, false);
        if (near.isPresent()) {
            return near;
        }
        return backwards ? search(rest, from, middle, true) : search(rest, middle, to, false);
    }

    /** Stops at a NOT, below which an alternative that is unknown differs from one that is false. */
    private static Condition pruned(Condition condition, List<KeyBox> boxes) {
        return switch (condition) {
            case And(List<Condition> terms) ->
                new And(terms.stream().map(term -> pruned(term, boxes)).toList());
            case Or(List<Condition> terms) ->
                new Or(terms.stream()
                        .filter(term -> mayMatch(term, boxes))
                        .map(term -> pruned(term, boxes))
                        .toList());
            default -> condition;
        };
    }

    private static boolean mayMatch(Condition condition, List<KeyBox> boxes) {
        return boxes.stream().anyMatch(box -> box.canBe(true, condition));
    }

    private List<KeyBox> boxes(int from, int to) {
        List<String> low = from == 0 ? List.of() : firstKeys.get(from);
        List<String> high = to == blocks() ? List.of() : firstKeys.get(to);
        return KeyBox.covering(key, low, high);
    }
}
