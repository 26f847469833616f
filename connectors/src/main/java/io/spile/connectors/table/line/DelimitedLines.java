package io.spile.connectors.table.line;

import io.spile.rfc.TextSink;
import io.spile.rfc.value.Utf8;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Collects the rows of ET_DATA, where cells are joined by a delimiter and nothing is escaped. A line with exactly one
 * delimiter between each two cells can be cut in only one way. One with more has a value that holds the delimiter, and
 * the call must be made again with another.
 */
public final class DelimitedLines implements TextSink {
    /** Unicode's pictures of control characters, and what follows them: printable, and hardly ever data. */
    public static final char FIRST_RARE_DELIMITER = '\u2400';

    /** Half a surrogate pair, which marks its cell as invalid. The usual U+FFFD would pass for data. */
    static final char MALFORMED = '\uDFFF';

    /** The characters whose delimiters are noted in one {@code long}. */
    private static final int STRIDE = Long.SIZE;

    private final CharsetDecoder utf8 = StandardCharsets.UTF_8.newDecoder();
    private final LineStore store = new LineStore();
    private final List<Line> lines = new ArrayList<>();
    private final BitSet seenInAmbiguousLines = new BitSet();
    private final int cellCount;
    private final char delimiter;
    private boolean cellsMissing;

    public DelimitedLines(int cellCount, char delimiter) {
        this.cellCount = cellCount;
        this.delimiter = delimiter;
    }

    @Override
    public void accept(byte[] bytes, int offset, int length) {
        if (!store.reserve(length + STRIDE)) {
            return;
        }
        int start = store.position();
        System.arraycopy(bytes, offset, store.block(), start, length);
        int[] cuts = new int[cellCount + 1];
        if (cutUsual(store.block(), start, length, cuts)) {
            lines.add(store.commit(Line.ofAscii(store.block(), start, start + length, cuts, 1)));
        } else {
            String text = decode(bytes, offset, length);
            // SAP removes the closing delimiter, except where it is the whole line.
            add(cellCount == 1 && text.equals(String.valueOf(delimiter)) ? "" : text, cuts);
        }
    }

    /** A shortcut for ASCII with as many delimiters as are due. It says whether the line is such. */
    private boolean cutUsual(byte[] block, int start, int length, int[] cuts) {
        // A delimiter beyond ASCII is in no line of ASCII, and neither is the byte that stands for it here.
        byte wanted = (byte) Math.min(delimiter, 0x80);
        Arrays.fill(block, start + length, start + length + STRIDE, (byte) 0);
        int cells = 1;
        long seen = 0;
        for (int done = 0; done < length; done += STRIDE) {
            long delimiters = 0;
            for (int i = 0; i < STRIDE; i += Words.SIZE) {
                long word = Words.get(block, start + done + i);
                seen |= word;
                delimiters |= Words.places(word, wanted) << i;
            }
            if (cells + Long.bitCount(delimiters) > cellCount) {
                return false;
            }
            for (; delimiters != 0; delimiters &= delimiters - 1) {
                cuts[cells++] = done + Long.numberOfTrailingZeros(delimiters) + 1;
            }
        }
        cuts[cellCount] = length + 1;
        return cells == cellCount && Words.isAscii(seen);
    }

    private void add(String text, int[] cuts) {
        int cells = 1;
        for (int at = text.indexOf(delimiter); at >= 0; at = text.indexOf(delimiter, at + 1)) {
            if (cells++ < cellCount) {
                cuts[cells - 1] = at + 1;
            }
        }
        cuts[cellCount] = text.length() + 1;
        cellsMissing |= cells < cellCount;
        if (cells > cellCount) {
            text.chars().forEach(seenInAmbiguousLines::set);
        }
        lines.add(store.commit(Line.of(text, store.block(), store.position(), cuts, 1)));
    }

    private String decode(byte[] bytes, int offset, int length) {
        ByteBuffer in = ByteBuffer.wrap(bytes, offset, length);
        CharBuffer out = CharBuffer.allocate(2 * in.remaining());
        utf8.reset();
        while (utf8.decode(in, out, true).isError()) {
            if (Utf8.endsInHalfPair(bytes, in.position(), Math.min(in.position() + Utf8.HALF_LENGTH, in.limit()))) {
                out.put(Utf8.takeHalfPair(in));
            } else {
                in.get();
                // Twice, since one could complete a pair.
                out.put(MALFORMED).put(MALFORMED);
            }
        }
        return out.flip().toString();
    }

    public List<Line> lines() {
        return lines;
    }

    public boolean isAmbiguous() {
        return !seenInAmbiguousLines.isEmpty();
    }

    /** A delimiter that the ambiguous lines do not hold, and that was not tried before. */
    public char betterDelimiter() {
        int untried = delimiter >= FIRST_RARE_DELIMITER ? delimiter + 1 : FIRST_RARE_DELIMITER;
        return (char) seenInAmbiguousLines.nextClearBit(untried);
    }

    public boolean hasMissingCells() {
        return cellsMissing;
    }

    /** Whether the last rows were dropped to bound memory. */
    public boolean overflowed() {
        return store.overflowed();
    }
}
