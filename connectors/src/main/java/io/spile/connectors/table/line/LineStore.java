package io.spile.connectors.table.line;

/** Hands out room for the lines of one answer, and says when they are too many for memory. */
final class LineStore {
    /** Large enough to be rare, and small enough for a collector to move. */
    private static final int BLOCK_CHARS = 64 * 1024;
    /** A string can be of any length, so no number of rows bounds a page. */
    private static final long MAX_CHARS = 32L * 1024 * 1024;
    /** Paging needs one row to deliver and one that shows where the next key begins. */
    private static final int MIN_LINES = 2;

    private byte[] block = {};
    private int used;
    private long total;
    private int lines;
    private boolean overflowed;

    /** Makes room for a line at {@link #position()} of {@link #block()}, unless the answer is too large already. */
    boolean reserve(int chars) {
        overflowed |= total > MAX_CHARS && lines >= MIN_LINES;
        if (!overflowed && chars > block.length - used) {
            block = new byte[Math.max(chars, BLOCK_CHARS)];
            used = 0;
        }
        return !overflowed;
    }

    /** Takes the room of a line that was written there. */
    Line commit(Line line) {
        used += line.length();
        total += line.length();
        lines++;
        return line;
    }

    byte[] block() {
        return block;
    }

    int position() {
        return used;
    }

    boolean overflowed() {
        return overflowed;
    }
}
