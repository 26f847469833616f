package io.spile.rfc.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spile.rfc.AbapType;
import io.spile.rfc.Field;
import io.spile.rfc.ScalarType;
import io.spile.rfc.Structure;
import io.spile.rfc.StructureType;
import io.spile.rfc.TableType;
import io.spile.rfc.UtcLong;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;

/** Values in their binary form: the memory image of a flat type on a little-endian Unicode system, or a string. */
public final class Images {
    private Images() {}

    /** Whether a parameter of this type travels as one binary value. */
    public static boolean suits(AbapType type) {
        return type instanceof ScalarType || type.isFlat();
    }

    /** The bytes that an image must have at least, since servers may leave out the alignment at its end. */
    public static int usedLength(AbapType type) {
        return type instanceof StructureType structure ? structure.usedLength() : type.byteLength();
    }

    /**
     * @param value in its Java form
     * @throws IllegalArgumentException if a text is longer than its field
     */
    public static byte[] encode(AbapType type, Object value) {
        if (type.equals(ScalarType.STRING)) {
            return (value + "\0").getBytes(UTF_8);
        }
        if (type.equals(ScalarType.XSTRING)) {
            return (byte[]) value;
        }
        byte[] image = new byte[type.byteLength()];
        write(type, value, image, 0);
        return image;
    }

    /** Reads a whole parameter. A structure may be longer than described, since releases append fields. */
    public static Object decode(AbapType type, byte[] bytes) throws MalformedException {
        if (type.equals(ScalarType.STRING)) {
            int end = 0;
            while (end < bytes.length && bytes[end] != 0) {
                end++;
            }
            return Utf8.decode(bytes, 0, end);
        }
        if (type.equals(ScalarType.XSTRING)) {
            return bytes;
        }
        if (type instanceof ScalarType scalar && scalar.kind() == ScalarType.Kind.CHAR && bytes.length % 2 == 0) {
            return trimmed(bytes, 0, bytes.length / 2);
        }
        if (type instanceof ScalarType ? bytes.length != type.byteLength() : bytes.length < usedLength(type)) {
            throw wrongSize(type, bytes.length);
        }
        return read(type, bytes, 0);
    }

    public static MalformedException wrongSize(AbapType type, long bytes) {
        return new MalformedException(bytes + " bytes came for " + type + ", which has " + type.byteLength()
                + "; if its definition has just changed, describe the function again");
    }

    /** Writes a flat value into zeroed bytes. */
    public static void write(AbapType type, Object value, byte[] image, int offset) {
        switch (type) {
            case ScalarType scalar -> writeScalar(scalar, value, image, offset);
            case StructureType structure -> {
                for (Field field : structure.fields()) {
                    write(field.type(), ((Structure) value).get(field.name()), image, offset + field.offset());
                }
            }
            case TableType table -> throw new IllegalArgumentException(table + " has no memory image");
        }
    }

    public static Object read(AbapType type, byte[] image, int offset) throws MalformedException {
        return switch (type) {
            case ScalarType scalar -> readScalar(scalar, image, offset);
            case StructureType structure -> readStructure(structure, image, offset);
            case TableType table -> throw new MalformedException(table + " came as a memory image");
        };
    }

    private static Structure readStructure(StructureType type, byte[] image, int offset) throws MalformedException {
        List<Field> fields = type.fields();
        Object[] values = new Object[fields.size()];
        for (int i = 0; i < values.length; i++) {
            Field field = fields.get(i);
            try {
                values[i] = read(field.type(), image, offset + field.offset());
            } catch (MalformedException e) {
                throw e.within("field " + field.name());
            }
        }
        return type.valueOf(values);
    }

    private static void writeScalar(ScalarType type, Object value, byte[] image, int offset) {
        int length = type.byteLength();
        switch (type.kind()) {
            case CHAR, NUMC, DATE, TIME -> {
                String text = (String) value;
                if (text.length() > type.length()) {
                    throw new IllegalArgumentException(text.length() + " characters don't fit " + type);
                }
                for (int i = 0; i < type.length(); i++) {
                    putInteger(i < text.length() ? text.charAt(i) : ' ', image, offset + 2 * i, 2);
                }
            }
            case RAW -> System.arraycopy((byte[]) value, 0, image, offset, length);
            case PACKED -> PackedDecimal.write((BigDecimal) value, image, offset, length);
            case INT1, INT2, INT4, INT8 -> putInteger(((Number) value).longValue(), image, offset, length);
            case FLOAT -> putInteger(Double.doubleToLongBits((Double) value), image, offset, length);
            case DECFLOAT16, DECFLOAT34 -> DecimalFloat.ofBytes(length).write((BigDecimal) value, image, offset);
            case UTCLONG -> putInteger(((UtcLong) value).ticks(), image, offset, length);
            case STRING, XSTRING -> throw new IllegalArgumentException(type + " has no memory image");
        }
    }

    private static Object readScalar(ScalarType type, byte[] image, int offset) throws MalformedException {
        int length = type.byteLength();
        return switch (type.kind()) {
            case CHAR -> trimmed(image, offset, type.length());
            case NUMC, DATE, TIME -> text(image, offset, type.length());
            case RAW -> Arrays.copyOfRange(image, offset, offset + length);
            case PACKED -> PackedDecimal.read(image, offset, length, type.decimals());
            case INT1, INT4 -> Integer.valueOf((int) integer(image, offset, length));
            case INT2 -> Integer.valueOf((short) integer(image, offset, length));
            case INT8 -> Long.valueOf(integer(image, offset, length));
            case FLOAT -> Double.valueOf(Double.longBitsToDouble(integer(image, offset, length)));
            case DECFLOAT16, DECFLOAT34 -> DecimalFloat.ofBytes(length).read(image, offset);
            case UTCLONG -> {
                try {
                    yield new UtcLong(integer(image, offset, length));
                } catch (IllegalArgumentException e) {
                    throw new MalformedException("a time stamp lies outside the years 1 to 9999", e);
                }
            }
            case STRING, XSTRING -> throw new MalformedException("a " + type + " came inside a memory image");
        };
    }

    private static String trimmed(byte[] image, int offset, int length) {
        int end = length;
        while (end > 0 && image[offset + 2 * end - 2] == ' ' && image[offset + 2 * end - 1] == 0) {
            end--;
        }
        return end == 0 ? "" : text(image, offset, end);
    }

    /** No charset is used: ABAP cuts text between the halves of a surrogate pair, and a decoder would replace them. */
    private static String text(byte[] image, int offset, int length) {
        char[] units = new char[length];
        for (int i = 0; i < length; i++) {
            units[i] = (char) ((image[offset + 2 * i] & 0xff) | image[offset + 2 * i + 1] << 8);
        }
        return new String(units);
    }

    private static long integer(byte[] image, int offset, int length) {
        long value = 0;
        for (int i = length - 1; i >= 0; i--) {
            value = value << 8 | (image[offset + i] & 0xff);
        }
        return value;
    }

    private static void putInteger(long value, byte[] image, int offset, int length) {
        for (int i = 0; i < length; i++) {
            image[offset + i] = (byte) (value >> (8 * i));
        }
    }
}
