package io.spile.connectors.odata.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import io.spile.spi.scan.Vector;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.Base64;

/** Text as UTF-8, or the bytes that base64 text stands for. */
sealed class TextCells extends ScalarCells permits ExactTimeCells {
    private final boolean isBinary;
    private final CharsetEncoder encoder = UTF_8.newEncoder()
            // SAP cuts an emoji in half at the end of a field.
            .onMalformedInput(CodingErrorAction.REPLACE)
            .replaceWith("\uFFFD".getBytes(UTF_8));
    private byte[] bytes = new byte[FIRST_CAPACITY];
    private int[] offsets = new int[FIRST_CAPACITY];
    private int length;

    TextCells(boolean isBinary, boolean lenient) {
        super(lenient);
        this.isBinary = isBinary;
    }

    /** For a key, where two values must not become one. */
    void refuseHalfCharacters() {
        encoder.onMalformedInput(CodingErrorAction.REPORT);
    }

    @Override
    void parse(char[] text, int from, int to) {
        reserve(to - from);
        if (isBinary) {
            addBinary(new String(text, from, to - from));
            return;
        }
        int seen = 0;
        for (int i = from; i < to; i++) {
            seen |= text[i];
            bytes[length + i - from] = (byte) text[i];
        }
        end(seen < 0x80 ? length + to - from : encode(text, from, to));
    }

    /** Geography, and whatever else has no type here, stays JSON. */
    @Override
    void addStructure(JsonParser json) throws IOException {
        StringWriter copy = new StringWriter();
        try (JsonGenerator generator = new JsonFactory().createGenerator(copy)) {
            generator.copyCurrentStructure(json);
        }
        char[] text = copy.toString().toCharArray();
        parse(text, 0, text.length);
    }

    @Override
    void addNull() {
        nulls.set(size);
        end(length);
    }

    @Override
    Vector take() {
        Vector vector = new Vector.Bytes(Arrays.copyOf(bytes, length), Arrays.copyOf(offsets, size + 1), takeNulls());
        length = 0;
        return vector;
    }

    private int encode(char[] text, int from, int to) {
        reserve(3 * (to - from));
        ByteBuffer target = ByteBuffer.wrap(bytes).position(length);
        if (encoder.reset()
                .encode(CharBuffer.wrap(text, from, to - from), target, true)
                .isError()) {
            throw new BadValue("holds half of a Unicode character");
        }
        return target.position();
    }

    /** v2 has the standard alphabet, and v4 that for URLs. */
    private void addBinary(String base64) {
        byte[] value;
        try {
            value = Base64.getDecoder()
                    .decode(base64.replace('-', '+')
                            .replace('_', '/')
                            .replace("\r", "")
                            .replace("\n", ""));
        } catch (IllegalArgumentException e) {
            throw new BadValue("is not base64");
        }
        System.arraycopy(value, 0, bytes, length, value.length);
        end(length + value.length);
    }

    private void reserve(int more) {
        if (more > bytes.length - length) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(length, more), 2 * bytes.length));
        }
    }

    private void end(int newLength) {
        if (size + 1 == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * offsets.length);
        }
        length = newLength;
        offsets[++size] = length;
    }
}
