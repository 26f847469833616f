package io.spile.connectors.table.line;

import io.spile.rfc.RowSink;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Collects the rows of a DATA table, where each cell has a fixed slot. Nothing is escaped, so only offsets count. */
public final class PaddedLines implements RowSink {
    private final LineStore store = new LineStore();
    private final List<Line> lines = new ArrayList<>();
    /** Shared by all lines, and filled in last: SAP may send the offsets after the rows. */
    private final int[] cuts;

    private final int expectedWidth;
    private byte[] blanks = new byte[0];

    /** @param expectedWidth the characters that a line probably uses; the rest is kept only if it is not blank */
    public PaddedLines(int cellCount, int expectedWidth) {
        this.cuts = new int[cellCount + 1];
        this.expectedWidth = expectedWidth;
    }

    @Override
    public void accept(byte[] images, int offset, int rowWidth, int rowCount) {
        int width = rowWidth / Character.BYTES;
        int expected = Math.min(width, expectedWidth);
        if (blanks.length != (width - expected) * Character.BYTES) {
            blanks = " ".repeat(width - expected).getBytes(StandardCharsets.UTF_16LE);
        }
        for (int row = 0; row < rowCount; row++) {
            int rowEnd = offset + (row + 1) * rowWidth;
            boolean restIsBlank = Arrays.equals(images, rowEnd - blanks.length, rowEnd, blanks, 0, blanks.length);
            int length = restIsBlank ? expected : width;
            if (store.reserve(length)) {
                lines.add(store.commit(line(images, rowEnd - rowWidth, length)));
            }
        }
    }

    private Line line(byte[] images, int from, int length) {
        int start = store.position();
        if (Words.narrow(images, from, length, store.block(), start)) {
            return Line.ofAscii(store.block(), start, start + length, cuts, 0);
        }
        // Not through a charset, which would replace half a surrogate pair.
        String text = ByteBuffer.wrap(images, from, length * Character.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asCharBuffer()
                .toString();
        return Line.of(text, store.block(), start, cuts, 0);
    }

    /** @param offsets where each slot begins. It ends where the next begins, since FIELDS-LENGTH can be too short */
    public List<Line> lines(int[] offsets) {
        System.arraycopy(offsets, 0, cuts, 0, offsets.length);
        cuts[offsets.length] = Integer.MAX_VALUE / 2;
        return lines;
    }

    public boolean isEmpty() {
        return lines.isEmpty();
    }

    /** Whether the last rows were dropped to bound memory. */
    public boolean overflowed() {
        return store.overflowed();
    }
}
