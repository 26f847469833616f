package io.spile.connectors.bw.bics;

import java.util.BitSet;

/** One result, whole. Rows and columns count from 0. */
public final class Grid {
    private final Tuples rows;
    private final Tuples columns;
    private final int rowCount;
    private final double[] values;
    private final BitSet filled = new BitSet();

    /** @param empty BW's word that there is no data. An axis with nothing on it has one tuple even then */
    Grid(Tuples rows, Tuples columns, boolean empty) {
        this.rows = rows;
        this.columns = columns;
        this.rowCount = empty ? 0 : rows.size();
        this.values = new double[Math.multiplyExact(rowCount, columns.size())];
    }

    public Tuples rows() {
        return rows;
    }

    public Tuples columns() {
        return columns;
    }

    public int rowCount() {
        return rowCount;
    }

    public int cellCount() {
        return values.length;
    }

    public boolean has(int row, int column) {
        return filled.get(row * columns.size() + column);
    }

    /** Zero if there is no such cell. */
    public double value(int row, int column) {
        return values[row * columns.size() + column];
    }

    void put(int row, int column, double value) {
        if (row < 0 || row >= rowCount || column < 0 || column >= columns.size() || has(row, column)) {
            throw new IllegalArgumentException("BW sent a cell twice or outside the result, at row %d and column %d"
                    .formatted(row + 1, column + 1));
        }
        values[row * columns.size() + column] = value;
        filled.set(row * columns.size() + column);
    }
}
