package io.spile.rfc.wire;

import static io.spile.rfc.wire.BlockCodes.END_OF_BLOCK;
import static io.spile.rfc.wire.BlockCodes.EXTRA_SHIFT;
import static io.spile.rfc.wire.BlockCodes.LITERAL;
import static io.spile.rfc.wire.BlockCodes.VALUE_SHIFT;
import static io.spile.rfc.wire.HuffmanCode.LENGTH_MASK;

import io.spile.rfc.value.MalformedException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * Decompresses a table as it arrives. SAP's LZH is DEFLATE behind a few filler bits, so the JDK's inflater could read
 * it after a shift. But rows are mostly runs of UTF-16 blanks, which zlib copies byte by byte and this fills at once.
 */
final class LzhDecoder {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int HEADER_BYTES = 16;
    private static final int LENGTH_AT = 8;
    private static final int ALGORITHM_AT = 12;
    private static final int MAGIC_AT = 13;
    private static final char MAGIC = 0x9d1f;
    private static final int LZC = 1;
    private static final int LZH = 2;
    private static final int WINDOW = 1 << 15;
    /** Small enough that a batch is still in the processor's cache when the sink reads it. */
    private static final int BATCH_BYTES = 1 << 17;

    private static final int LONGEST_MATCH = 258;
    /** Up to this length a match is copied in four words, of which the last may be too many. */
    private static final int SHORT_MATCH = 4 * Long.BYTES;

    private static final int SLACK = LONGEST_MATCH + SHORT_MATCH;
    private static final byte[] BLANKS = " ".repeat(LONGEST_MATCH).getBytes(StandardCharsets.UTF_16LE);

    private final BitInput input;
    private final BlockCodes codes = new BlockCodes();
    private final int width;
    private final TableReader.Rows rows;
    private final byte[] output;
    private int end;
    private int delivered;
    private long rowsLeft;

    private LzhDecoder(InputStream in, int width, int count, TableReader.Rows rows) {
        this.input = new BitInput(in);
        this.width = width;
        this.rows = rows;
        this.rowsLeft = count;
        this.output = new byte[(int) Math.min((long) width * count + 1, WINDOW + BATCH_BYTES + width) + SLACK];
    }

    static void decode(InputStream in, int width, int count, TableReader.Rows rows) throws IOException {
        ByteBuffer header = ByteBuffer.wrap(in.readNBytes(HEADER_BYTES)).order(ByteOrder.LITTLE_ENDIAN);
        if (header.limit() < HEADER_BYTES || header.getChar(MAGIC_AT) != MAGIC) {
            throw new MalformedException("the compressed rows lack their header");
        }
        int algorithm = header.get(ALGORITHM_AT) & 0xf;
        if (algorithm != LZH) {
            throw new MalformedException("the rows are compressed with "
                    + (algorithm == LZC ? "LZC" : "algorithm " + algorithm) + ", and only LZH is supported");
        }
        if (header.getInt(LENGTH_AT) != width * count) {
            throw new MalformedException("the compressed rows have another size than their table");
        }
        new LzhDecoder(in, width, count, rows).decode();
    }

    private void decode() throws IOException {
        input.take(input.take(2));
        boolean last;
        do {
            last = input.take(1) == 1;
            codes.read(input);
            do {
                input.refill();
                if (end >= output.length - SLACK) {
                    deliver();
                    slide();
                }
            } while (!decodeSome());
        } while (!last);
        input.refill();
        deliver();
        if (rowsLeft > 0) {
            throw new MalformedException("the compressed rows are fewer than announced");
        }
    }

    /** Goes on until the input or the room runs out, or until the block ends, which it says. */
    private boolean decodeSome() throws MalformedException {
        HuffmanCode literals = codes.literalsAndLengths;
        HuffmanCode distances = codes.distances;
        byte[] in = input.bytes;
        byte[] out = output;
        int position = input.position;
        int safeLimit = input.safeLimit;
        int at = end;
        boolean blockEnded = false;
        while (position <= safeLimit && at < out.length - SLACK) {
            long bits = BitInput.peek(in, position);
            int entry = literals.lookUp(bits);
            int used = entry & LENGTH_MASK;
            if ((entry & LITERAL) != 0) {
                out[at++] = (byte) (entry >>> VALUE_SHIFT);
                // In UTF-16 a literal seldom comes alone, and the bits for another are at hand.
                entry = literals.lookUp(bits >>> used);
                if ((entry & LITERAL) != 0) {
                    out[at++] = (byte) (entry >>> VALUE_SHIFT);
                    used += entry & LENGTH_MASK;
                }
                position += used;
                continue;
            }
            if ((entry & END_OF_BLOCK) != 0) {
                position += used;
                blockEnded = true;
                break;
            }
            int extra = (entry >>> EXTRA_SHIFT) & LENGTH_MASK;
            int length = (entry >>> VALUE_SHIFT) + ((int) (bits >>> used) & ((1 << extra) - 1));
            used += extra;
            entry = distances.lookUp(bits >>> used);
            used += entry & LENGTH_MASK;
            extra = (entry >>> EXTRA_SHIFT) & LENGTH_MASK;
            int distance = (entry >>> VALUE_SHIFT) + ((int) (bits >>> used) & ((1 << extra) - 1));
            position += used + extra;
            if (length == 0 || distance == 0 || distance > at) {
                throw new MalformedException("the compressed rows refer to bytes that they don't have");
            }
            copy(out, at, distance, length);
            at += length;
        }
        input.position = position;
        end = at;
        return blockEnded;
    }

    private static void copy(byte[] out, int at, int distance, int length) {
        int from = at - distance;
        if (distance >= Long.BYTES && length <= SHORT_MATCH) {
            LONGS.set(out, at, (long) LONGS.get(out, from));
            LONGS.set(out, at + Long.BYTES, (long) LONGS.get(out, from + Long.BYTES));
            LONGS.set(out, at + 2 * Long.BYTES, (long) LONGS.get(out, from + 2 * Long.BYTES));
            LONGS.set(out, at + 3 * Long.BYTES, (long) LONGS.get(out, from + 3 * Long.BYTES));
        } else if (distance == 2 && length <= SHORT_MATCH) {
            long word = ((out[from] & 0xff) | (out[from + 1] & 0xff) << Byte.SIZE) * 0x0001_0001_0001_0001L;
            LONGS.set(out, at, word);
            LONGS.set(out, at + Long.BYTES, word);
            LONGS.set(out, at + 2 * Long.BYTES, word);
            LONGS.set(out, at + 3 * Long.BYTES, word);
        } else if (distance == 2 && isBlank(out[from], out[from + 1])) {
            System.arraycopy(BLANKS, out[from] == ' ' ? 0 : 1, out, at, length);
        } else {
            repeat(out, from, at, length);
        }
    }

    /** The two bytes of a blank in either order, since a match may begin in the middle of a character. */
    private static boolean isBlank(byte first, byte second) {
        return (first == ' ' && second == 0) || (first == 0 && second == ' ');
    }

    /** A match may overlap its own copy, and then each round doubles what there is to copy from. */
    private static void repeat(byte[] out, int from, int at, int length) {
        for (int to = at; to < at + length; ) {
            int count = Math.min(to - from, at + length - to);
            System.arraycopy(out, from, out, to, count);
            to += count;
        }
    }

    private void deliver() throws IOException {
        if (end - delivered > rowsLeft * width) {
            throw new MalformedException("the compressed rows are more than announced");
        }
        int count = (end - delivered) / width;
        if (count > 0) {
            rows.accept(output, delivered, width, count);
            delivered += count * width;
            rowsLeft -= count;
        }
    }

    /** Keeps the row that is not complete yet, and what later matches may refer to. */
    private void slide() {
        int dropped = Math.clamp(end - WINDOW, 0, delivered);
        System.arraycopy(output, dropped, output, 0, end - dropped);
        end -= dropped;
        delivered -= dropped;
    }
}
