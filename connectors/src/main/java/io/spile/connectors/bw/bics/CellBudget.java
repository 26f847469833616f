package io.spile.connectors.bw.bics;

/**
 * The most cells that one result may have. BW builds a result whole or not at all.
 *
 * @param pinned whether the user gave the number of cells, and not an amount of memory
 */
public record CellBudget(int cells, boolean pinned) {
    /** The width of a cell as BW sends it. Spile keeps about a quarter of that, and the rest is room for the members. */
    static final int BYTES_PER_CELL = 128;

    public static CellBudget ofCells(long cells) {
        return new CellBudget(Math.clamp(cells, 1, Integer.MAX_VALUE), true);
    }

    public static CellBudget ofMemory(long bytes) {
        return new CellBudget(Math.clamp(bytes / BYTES_PER_CELL, 1, Integer.MAX_VALUE), false);
    }

    /** The memory that a result may count on, in the heap of this JVM. */
    public static long heapShare() {
        return Runtime.getRuntime().maxMemory() / 4 * 3;
    }
}
