package io.spile.connectors.table;

import io.spile.connectors.table.field.SapTable;
import io.spile.connectors.table.field.TableField;
import io.spile.connectors.table.page.PageCeiling;
import java.util.Arrays;
import java.util.List;

/**
 * How many rows to ask for.
 *
 * @param first small, since a LIMIT is not known in advance
 * @param full once the read has shown that it goes on
 * @param keys in a call that only looks for the bounds of partitions
 */
record PageSizes(int first, int full, int keys) {
    private static final int FIRST_ROWS = 1024;
    private static final int MIN_ROWS = 16;
    /** With the default fetch size. Larger pages save next to nothing, and hold a work process for longer. */
    private static final int USUAL_ROWS = 16_384;
    /** Up to so many partitions get a full page each. More of them share what these would take. */
    private static final int UNSHARED_PAGES = 4;
    /** SAP holds a call's rows at the table's full width, however few columns are asked for. */
    private static final long SAP_MEMORY_BYTES = 256L << 20;
    /** A cell's text, the copy that joining or decoding makes of it, and its bookkeeping. */
    private static final int HEAP_BYTES_PER_CHARACTER = 4;

    private static final int HEAP_BYTES_PER_CELL = 12;

    /** @param maxRows as in {@link ReadOptions} */
    static PageSizes of(SapTable table, List<TableField> wanted, Transport transport, int partitions, long maxRows) {
        long fetchSize =
                transport.fetchSize() == 0 ? Integer.MAX_VALUE : Math.min(transport.fetchSize(), Integer.MAX_VALUE);
        // Partitions are planned in rounds of a page each, and larger pages make for fewer rounds.
        long usual = partitions > 1 ? 2 * USUAL_ROWS : USUAL_ROWS;
        long byRows = Math.max(usual, usual * fetchSize / Transport.DEFAULT_FETCH_SIZE);
        long byCells = fetchSize * UNSHARED_PAGES / Math.max(partitions, UNSHARED_PAGES) / Math.max(wanted.size(), 1);
        long heapForPages = Runtime.getRuntime().maxMemory() / 3;
        long byHeap = heapForPages / (partitions + 1) / (heapBytes(wanted) + heapBytes(table.key()));
        long bySap = SAP_MEMORY_BYTES / (Character.BYTES * characters(table.fields()));
        // One more than is wanted shows where the last key ends.
        long byLimit = maxRows == 0 ? Long.MAX_VALUE : Math.min(maxRows, Integer.MAX_VALUE) + 1;
        int full = rows(byRows, byCells, byHeap, bySap, byLimit);
        return new PageSizes(Math.min(FIRST_ROWS, full), full, rows(bySap, heapForPages / heapBytes(table.key())));
    }

    private static int rows(long... limits) {
        return Math.clamp(Arrays.stream(limits).min().orElseThrow(), MIN_ROWS, PageCeiling.MAX_ROWS);
    }

    private static long heapBytes(List<TableField> fields) {
        return HEAP_BYTES_PER_CHARACTER * characters(fields) + (long) HEAP_BYTES_PER_CELL * fields.size();
    }

    private static long characters(List<TableField> fields) {
        return Math.max(fields.stream().mapToLong(TableField::length).sum(), 1);
    }
}
