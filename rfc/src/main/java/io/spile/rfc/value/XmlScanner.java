package io.spile.rfc.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.spile.rfc.TextSink;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Cuts SAP's XML into tags and text as it arrives. A conforming parser won't do: ABAP strings hold control characters,
 * which XML forbids, and a table of strings must be read without an object for each row.
 */
final class XmlScanner {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;
    private static final int FIRST_BUFFER = 1 << 15;
    private static final int MAX_TAG = 256;
    private static final int MAX_REFERENCE = 32;

    private final InputStream in;
    private final Budget budget;
    private byte[] buffer = new byte[FIRST_BUFFER];
    private int position;
    private int limit;
    private int textStart;
    private int textLength;

    XmlScanner(InputStream in, Budget budget) {
        this.in = in;
        this.budget = budget;
    }

    /** Passes over these bytes if they come next. */
    boolean skip(byte[] literal) throws IOException {
        int length = literal.length;
        if (!has(length) || !Arrays.equals(buffer, position, position + length, literal, 0, length)) {
            return false;
        }
        position += length;
        return true;
    }

    /** What stands between the next pair of angle brackets, slashes included. */
    String tag() throws IOException {
        if (!has(1) || buffer[position] != '<') {
            throw new MalformedException("the XML has no tag where one must be");
        }
        for (int length = 1; length < MAX_TAG && has(length + 1); length++) {
            if (buffer[position + length] == '>') {
                String tag = new String(buffer, position + 1, length - 1, ISO_8859_1);
                position += length + 1;
                return tag;
            }
        }
        throw new MalformedException("the XML has a tag that does not end");
    }

    String text() throws IOException {
        scanText();
        budget.spend(2L * textLength);
        return textLength == 0 ? "" : Utf8.decode(buffer, textStart, textLength);
    }

    void text(TextSink sink) throws IOException {
        scanText();
        sink.accept(buffer, textStart, textLength);
    }

    void skipText() throws IOException {
        scanText();
    }

    boolean isAtEnd() throws IOException {
        return !has(1);
    }

    private void scanText() throws IOException {
        int length = 0;
        boolean escaped = false;
        while (true) {
            int at = markupFrom(position + length);
            length = at - position;
            if (at == limit) {
                if (!has(length + 1)) {
                    throw new MalformedException("the XML ends inside an element");
                }
            } else if (buffer[at] == '&') {
                escaped = true;
                length++;
            } else {
                break;
            }
        }
        textStart = position;
        textLength = escaped ? unescape(position, position + length) - position : length;
        position += length;
    }

    /** Finds the next {@code <} or {@code &}, eight bytes at a time. */
    private int markupFrom(int start) {
        byte[] bytes = buffer;
        int at = start;
        for (; at <= limit - Long.BYTES; at += Long.BYTES) {
            long word = (long) LONGS.get(bytes, at);
            long angles = word ^ ('<' * ONES);
            long ampersands = word ^ ('&' * ONES);
            long zeros = (((angles - ONES) & ~angles) | ((ampersands - ONES) & ~ampersands)) & HIGH_BITS;
            if (zeros != 0) {
                return at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
            }
        }
        while (at < limit && bytes[at] != '<' && bytes[at] != '&') {
            at++;
        }
        return at;
    }

    /** Works in place, since no character is longer than a reference to it. Gives the new end. */
    private int unescape(int start, int end) throws MalformedException {
        int to = start;
        int from = start;
        while (from < end) {
            if (buffer[from] != '&') {
                buffer[to++] = buffer[from++];
                continue;
            }
            int semicolon = from;
            while (buffer[semicolon] != ';') {
                if (++semicolon == end || semicolon - from > MAX_REFERENCE) {
                    throw new MalformedException("the XML has a character reference that does not end");
                }
            }
            int character = character(new String(buffer, from + 1, semicolon - from - 1, ISO_8859_1));
            for (byte unit : Utf8.encode(character)) {
                buffer[to++] = unit;
            }
            from = semicolon + 1;
        }
        return to;
    }

    private static int character(String reference) throws MalformedException {
        int character;
        try {
            character = switch (reference) {
                case "amp" -> '&';
                case "lt" -> '<';
                case "gt" -> '>';
                case "quot" -> '"';
                case "apos" -> '\'';
                default ->
                    reference.startsWith("#x")
                            ? Integer.parseInt(reference.substring(2), 16)
                            : reference.startsWith("#") ? Integer.parseInt(reference.substring(1)) : -1;
            };
        } catch (NumberFormatException e) {
            character = -1;
        }
        if (!Character.isValidCodePoint(character)) {
            throw new MalformedException("the XML has a reference to no character");
        }
        return character;
    }

    /** Whether this many bytes from the position on are in the buffer, after reading more if need be. */
    private boolean has(int count) throws IOException {
        return limit - position >= count || fill(count);
    }

    private boolean fill(int count) throws IOException {
        if (position > 0) {
            System.arraycopy(buffer, position, buffer, 0, limit - position);
            limit -= position;
            position = 0;
        }
        if (count > buffer.length) {
            buffer = Arrays.copyOf(buffer, budget.reserve(2L * buffer.length));
        }
        while (limit < count) {
            int read = in.read(buffer, limit, buffer.length - limit);
            if (read < 0) {
                return false;
            }
            limit += read;
        }
        return true;
    }
}
