package io.spile.connectors.table.line;

import io.spile.spi.scan.Vector;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;

/** A {@link Vector.Bytes} while it is being filled. Every row must be opened, and is empty unless it is closed too. */
final class ByteCells {
    /** Long fields are mostly padding. */
    private static final int MAX_EXPECTED_LENGTH = 16;
    /** Cells are written in whole words, so a reader asks for more room than a tile's cells take. */
    private static final int SPARE_BYTES = Tile.MAX_ROWS * Words.SIZE;

    private final int[] offsets;
    private byte[] bytes;

    ByteCells(int rows, int expectedLength) {
        offsets = new int[rows + 1];
        bytes = new byte[(rows + 2) * Math.min(expectedLength, MAX_EXPECTED_LENGTH) + SPARE_BYTES];
    }

    /** The array, with room for {@code maxLength} bytes at {@link #start}. */
    byte[] open(int row, int maxLength) {
        offsets[row + 1] = offsets[row];
        if (maxLength > bytes.length - offsets[row]) {
            bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, offsets[row] + maxLength));
        }
        return bytes;
    }

    int start(int row) {
        return offsets[row];
    }

    void close(int row, int end) {
        offsets[row + 1] = end;
    }

    void put(int row, String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        System.arraycopy(utf8, 0, open(row, utf8.length), start(row), utf8.length);
        close(row, start(row) + utf8.length);
    }

    Vector vector(BitSet nulls) {
        return new Vector.Bytes(bytes, offsets, nulls);
    }
}
