package io.spile.spi.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Converts between vectors and the Java values that {@link ColumnType} names. It costs an object per cell, so it is
 * for small results; a source of many rows fills its arrays itself.
 */
public final class Vectors {
    private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

    private Vectors() {}

    public static Vector of(ColumnType type, List<? extends @Nullable Object> values) {
        BitSet nulls = new BitSet();
        for (int row = 0; row < values.size(); row++) {
            nulls.set(row, values.get(row) == null);
        }
        return switch (type) {
            case ColumnType.Simple simple -> simple(simple, values, nulls);
            case ColumnType.Decimal decimal
            when decimal.fitsLong() ->
                longs(values, nulls, value -> unscaled(value, decimal).longValueExact());
            case ColumnType.Decimal decimal -> int128s(decimal, values, nulls);
            case ColumnType.ListOf list -> lists(list, values, nulls);
            case ColumnType.Struct struct -> structs(struct, values, nulls);
        };
    }

    public static @Nullable Object get(ColumnType type, Vector vector, int row) {
        if (vector.nulls().get(row)) {
            return null;
        }
        return switch (vector) {
            case Vector.Ints ints -> fromInteger(type, ints.values()[row]);
            case Vector.Longs longs -> fromInteger(type, longs.values()[row]);
            case Vector.Doubles doubles -> doubles.values()[row];
            case Vector.Int128s wide -> {
                BigInteger high = BigInteger.valueOf(wide.words()[2 * row + 1]).shiftLeft(Long.SIZE);
                BigInteger low = new BigInteger(Long.toUnsignedString(wide.words()[2 * row]));
                yield new BigDecimal(high.add(low), ((ColumnType.Decimal) type).scale());
            }
            case Vector.Bytes bytes -> {
                byte[] value = Arrays.copyOfRange(bytes.bytes(), bytes.offsets()[row], bytes.offsets()[row + 1]);
                yield type == ColumnType.Simple.VARCHAR ? new String(value, UTF_8) : value;
            }
            case Vector.Lists lists -> {
                List<@Nullable Object> elements = new ArrayList<>();
                for (int i = lists.offsets()[row]; i < lists.offsets()[row + 1]; i++) {
                    elements.add(get(((ColumnType.ListOf) type).element(), lists.elements(), i));
                }
                yield elements;
            }
            case Vector.Structs structs -> {
                List<Column> fields = ((ColumnType.Struct) type).fields();
                List<@Nullable Object> values = new ArrayList<>();
                for (int i = 0; i < fields.size(); i++) {
                    values.add(get(fields.get(i).type(), structs.fields().get(i), row));
                }
                yield values;
            }
        };
    }

    private static Object fromInteger(ColumnType type, long value) {
        if (type instanceof ColumnType.Decimal decimal) {
            return BigDecimal.valueOf(value, decimal.scale());
        }
        return switch ((ColumnType.Simple) type) {
            case BOOLEAN -> value != 0;
            case DATE -> LocalDate.ofEpochDay(value);
            case TIME -> Duration.of(value, ChronoUnit.MICROS);
            case TIMESTAMP -> EPOCH.plus(value, ChronoUnit.MICROS);
            default -> value;
        };
    }

    private static Vector simple(ColumnType.Simple type, List<? extends @Nullable Object> values, BitSet nulls) {
        return switch (type) {
            case BOOLEAN -> ints(values, nulls, value -> (Boolean) value ? 1 : 0);
            case SMALLINT, INTEGER -> ints(values, nulls, value -> Math.toIntExact(((Number) value).longValue()));
            case DATE -> ints(values, nulls, value -> Math.toIntExact(((LocalDate) value).toEpochDay()));
            case BIGINT -> longs(values, nulls, value -> ((Number) value).longValue());
            case TIME -> longs(values, nulls, value -> ((Duration) value).dividedBy(ChronoUnit.MICROS.getDuration()));
            case TIMESTAMP ->
                longs(
                        values,
                        nulls,
                        value -> ChronoUnit.MICROS.between(
                                EPOCH, ((LocalDateTime) value).truncatedTo(ChronoUnit.MICROS)));
            case DOUBLE -> {
                double[] doubles = new double[values.size()];
                Arrays.setAll(doubles, row -> values.get(row) instanceof Double value ? value : 0);
                yield new Vector.Doubles(doubles, nulls);
            }
            case VARCHAR, BLOB -> bytes(values, nulls);
        };
    }

    private static Vector ints(List<? extends @Nullable Object> values, BitSet nulls, ToIntFunction<Object> convert) {
        int[] ints = new int[values.size()];
        Arrays.setAll(ints, row -> {
            Object value = values.get(row);
            return value == null ? 0 : convert.applyAsInt(value);
        });
        return new Vector.Ints(ints, nulls);
    }

    private static Vector longs(List<? extends @Nullable Object> values, BitSet nulls, ToLongFunction<Object> convert) {
        long[] longs = new long[values.size()];
        Arrays.setAll(longs, row -> {
            Object value = values.get(row);
            return value == null ? 0 : convert.applyAsLong(value);
        });
        return new Vector.Longs(longs, nulls);
    }

    private static Vector int128s(ColumnType.Decimal type, List<? extends @Nullable Object> values, BitSet nulls) {
        long[] words = new long[2 * values.size()];
        for (int row = 0; row < values.size(); row++) {
            Object value = values.get(row);
            if (value != null) {
                BigInteger unscaled = unscaled(value, type);
                words[2 * row] = unscaled.longValue();
                words[2 * row + 1] = unscaled.shiftRight(Long.SIZE).longValue();
            }
        }
        return new Vector.Int128s(words, nulls);
    }

    private static BigInteger unscaled(Object value, ColumnType.Decimal type) {
        BigDecimal scaled = ((BigDecimal) value).setScale(type.scale());
        if (scaled.precision() > type.precision()) {
            throw new ArithmeticException(value + " has more than " + type.precision() + " digits");
        }
        return scaled.unscaledValue();
    }

    private static Vector bytes(List<? extends @Nullable Object> values, BitSet nulls) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int[] offsets = new int[values.size() + 1];
        for (int row = 0; row < values.size(); row++) {
            Object value = values.get(row);
            if (value != null) {
                bytes.writeBytes(
                        value instanceof String text ? HalfPairs.replaced(text).getBytes(UTF_8) : (byte[]) value);
            }
            offsets[row + 1] = bytes.size();
        }
        return new Vector.Bytes(bytes.toByteArray(), offsets, nulls);
    }

    private static Vector lists(ColumnType.ListOf type, List<? extends @Nullable Object> values, BitSet nulls) {
        List<@Nullable Object> elements = new ArrayList<>();
        int[] offsets = new int[values.size() + 1];
        for (int row = 0; row < values.size(); row++) {
            if (values.get(row) instanceof List<?> list) {
                elements.addAll(list);
            }
            offsets[row + 1] = elements.size();
        }
        return new Vector.Lists(of(type.element(), elements), offsets, nulls);
    }

    private static Vector structs(ColumnType.Struct type, List<? extends @Nullable Object> values, BitSet nulls) {
        List<Vector> fields = new ArrayList<>();
        for (int field = 0; field < type.fields().size(); field++) {
            List<@Nullable Object> fieldValues = new ArrayList<>(values.size());
            for (Object value : values) {
                fieldValues.add(value instanceof List<?> struct ? struct.get(field) : null);
            }
            fields.add(of(type.fields().get(field).type(), fieldValues));
        }
        return new Vector.Structs(fields, nulls);
    }
}
