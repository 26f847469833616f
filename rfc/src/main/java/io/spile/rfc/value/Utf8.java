package io.spile.rfc.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/**
 * UTF-8 that is refused when it is broken, where {@code String} would put other characters in its place. The first
 * half of a surrogate pair may end a text, spelled as if it were a character: ABAP cuts text there.
 */
public final class Utf8 {
    public static final int HALF_LENGTH = 3;

    private Utf8() {}

    public static boolean endsInHalfPair(byte[] bytes, int from, int to) {
        return to - from >= HALF_LENGTH
                && bytes[to - 3] == (byte) 0xED
                && (bytes[to - 2] & 0xF0) == 0xA0
                && (bytes[to - 1] & 0xC0) == 0x80;
    }

    public static char takeHalfPair(ByteBuffer in) {
        return (char) (((in.get() & 0x0F) << 12) | ((in.get() & 0x3F) << 6) | (in.get() & 0x3F));
    }

    /** Spells half a pair as SAP does, where {@code getBytes} would make a question mark of it. */
    public static byte[] encode(String text) {
        if (text.chars().noneMatch(unit -> Character.isSurrogate((char) unit))) {
            return text.getBytes(UTF_8);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        text.codePoints().forEach(codePoint -> bytes.writeBytes(encode(codePoint)));
        return bytes.toByteArray();
    }

    static byte[] encode(int codePoint) {
        return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE
                ? new byte[] {(byte) 0xED, (byte) (0x80 | ((codePoint >> 6) & 0x3F)), (byte) (0x80 | (codePoint & 0x3F))
                }
                : Character.toString(codePoint).getBytes(UTF_8);
    }

    static String decode(byte[] bytes, int offset, int length) throws MalformedException {
        int whole = endsInHalfPair(bytes, offset, offset + length) ? length - HALF_LENGTH : length;
        try {
            String text = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes, offset, whole))
                    .toString();
            return whole == length ? text : text + takeHalfPair(ByteBuffer.wrap(bytes, offset + whole, HALF_LENGTH));
        } catch (CharacterCodingException e) {
            throw new MalformedException("a text is not valid UTF-8", e);
        }
    }
}
