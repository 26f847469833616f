package io.spile.connectors.table.line;

import java.util.List;

/**
 * A few lines of one answer, copied together. They stay in the processor's cache while one column after another is read
 * from them, and a cell is found with no look at its line.
 */
final class Tile {
    static final int MAX_ROWS = 64;

    private final List<Line> lines;
    private final int boundsInRow;
    private final int gap;
    private final int[] bounds;
    private byte[] bytes = {};
    private int firstRow;
    private int endRow;

    Tile(List<Line> lines, int cellCount) {
        this.lines = lines;
        this.boundsInRow = cellCount + 1;
        this.gap = lines.isEmpty() ? 0 : lines.getFirst().gap();
        this.bounds = new int[Math.min(lines.size(), MAX_ROWS) * boundsInRow];
    }

    /** Moves on to the next lines, and says whether there were any. */
    boolean advance() {
        firstRow = endRow;
        endRow = Math.min(firstRow + MAX_ROWS, lines.size());
        int size = Words.SIZE;
        for (int row = firstRow; row < endRow; row++) {
            size += lines.get(row).length();
        }
        if (size > bytes.length) {
            bytes = new byte[size + size / 8];
        }
        int used = 0;
        for (int row = firstRow; row < endRow; row++) {
            Line line = lines.get(row);
            if (line.gap() != gap || line.cellCount() + 1 != boundsInRow) {
                throw new IllegalArgumentException("The lines are not answers to the same question");
            }
            line.copy(bytes, used, bounds, place(row, 0));
            used += line.length();
        }
        return firstRow < endRow;
    }

    int firstRow() {
        return firstRow;
    }

    int endRow() {
        return endRow;
    }

    Line line(int row) {
        return lines.get(row);
    }

    byte[] bytes() {
        return bytes;
    }

    int from(int row, int cell) {
        return bounds[place(row, cell)];
    }

    int to(int row, int cell) {
        return bounds[place(row, cell) + 1] - gap;
    }

    private int place(int row, int cell) {
        return (row - firstRow) * boundsInRow + cell;
    }
}
