package io.spile.connectors.odp.xml;

import io.spile.spi.scan.Vector;
import java.util.Arrays;
import java.util.BitSet;

/** A {@link Vector.Bytes} while it is being filled. Rows that are passed over stay empty. */
final class ByteColumn {
    private static final int MAX_EXPECTED_LENGTH = 16;

    private final int[] offsets;
    private byte[] bytes;
    private int rows;
    private int size;

    ByteColumn(int maxRows, int expectedLength) {
        offsets = new int[maxRows + 1];
        bytes = new byte[maxRows * Math.min(expectedLength, MAX_EXPECTED_LENGTH)];
    }

    /** The array, with room for some bytes at {@link #size()}. */
    byte[] room(int length) {
        if (length > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + length));
        }
        return bytes;
    }

    int size() {
        return size;
    }

    /** Gives the bytes that were written into the room to a row. */
    void commit(int row, int length) {
        passOver(row);
        size += length;
        offsets[++rows] = size;
    }

    Vector vector(int rowCount, BitSet nulls) {
        passOver(rowCount);
        return new Vector.Bytes(bytes, offsets, nulls);
    }

    private void passOver(int nextRow) {
        while (rows < nextRow) {
            offsets[++rows] = size;
        }
    }
}
