package io.spile.spi.scan;

import java.util.Arrays;
import java.util.BitSet;

/** A {@link Vector.Bytes} while a decoder writes into it, row by row. A row that is not closed stays empty. */
public final class BytesBuilder {
    /** Long fields are mostly padding. */
    private static final int MAX_EXPECTED_LENGTH = 16;

    /** A decoder that writes whole words asks for more room than its cells take. */
    private static final int SPARE_BYTES = 1024;

    private int[] offsets;
    private byte[] bytes;
    private int rows;

    /** Both numbers are only expected. */
    public BytesBuilder(int expectedRows, int expectedLength) {
        offsets = new int[expectedRows + 1];
        bytes = new byte[(expectedRows + 2) * Math.min(expectedLength, MAX_EXPECTED_LENGTH) + SPARE_BYTES];
    }

    /** The array, with room for {@code maxLength} bytes at {@link #start}. */
    public byte[] open(int row, int maxLength) {
        passOver(row);
        if (maxLength > bytes.length - offsets[row]) {
            bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, Math.addExact(offsets[row], maxLength)));
        }
        return bytes;
    }

    /** Of a row that is open. */
    public int start(int row) {
        return offsets[row];
    }

    /** @param end the position in the array behind the row's last byte */
    public void close(int row, int end) {
        if (row + 1 == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * offsets.length);
        }
        offsets[row + 1] = end;
        rows = row + 1;
    }

    public void put(int row, byte[] value) {
        System.arraycopy(value, 0, open(row, value.length), start(row), value.length);
        close(row, start(row) + value.length);
    }

    public Vector build(int rowCount, BitSet nulls) {
        passOver(rowCount);
        return new Vector.Bytes(bytes, offsets, nulls);
    }

    private void passOver(int nextRow) {
        while (rows < nextRow) {
            close(rows, offsets[rows]);
        }
    }
}
