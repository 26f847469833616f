package io.spile.spark.value;

import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.Vector;
import io.spile.spi.scan.Vectors;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A vector as Spark reads it, with only times converted. Spark calls only the getter of the column's type. */
public final class VectorColumn extends ColumnVector {
    private final ColumnType columnType;
    private final Vector vector;
    private final BitSet nulls;
    private final List<VectorColumn> children;

    public VectorColumn(ColumnType type, Vector vector) {
        super(SparkTypes.of(type));
        this.columnType = type;
        this.vector = vector;
        this.nulls = vector.nulls();
        this.children = switch (type) {
            case ColumnType.ListOf list ->
                List.of(new VectorColumn(list.element(), ((Vector.Lists) vector).elements()));
            case ColumnType.Struct struct ->
                IntStream.range(0, struct.fields().size())
                        .mapToObj(field -> new VectorColumn(
                                struct.fields().get(field).type(),
                                ((Vector.Structs) vector).fields().get(field)))
                        .toList();
            default -> List.of();
        };
    }

    @Override
    public boolean hasNull() {
        return !nulls.isEmpty();
    }

    @Override
    public int numNulls() {
        return nulls.cardinality();
    }

    @Override
    public boolean isNullAt(int row) {
        return nulls.get(row);
    }

    @Override
    public boolean getBoolean(int row) {
        return getInt(row) != 0;
    }

    @Override
    public short getShort(int row) {
        return (short) getInt(row);
    }

    @Override
    public int getInt(int row) {
        return ((Vector.Ints) vector).values()[row];
    }

    @Override
    public long getLong(int row) {
        return ((Vector.Longs) vector).values()[row];
    }

    @Override
    public double getDouble(int row) {
        return ((Vector.Doubles) vector).values()[row];
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        if (vector instanceof Vector.Longs) {
            return isNullAt(row) ? null : Decimal.createUnsafe(getLong(row), precision, scale);
        }
        return Vectors.get(columnType, vector, row) instanceof BigDecimal wide
                ? Decimal.apply(wide, precision, scale)
                : null;
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
        if (isNullAt(row)) {
            return null;
        }
        if (columnType == ColumnType.Simple.TIME) {
            return UTF8String.fromString(TimeText.of(getLong(row)));
        }
        Vector.Bytes text = (Vector.Bytes) vector;
        int start = text.offsets()[row];
        return UTF8String.fromBytes(text.bytes(), start, text.offsets()[row + 1] - start);
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
        return (byte[]) Vectors.get(columnType, vector, row);
    }

    @Override
    public @Nullable ColumnarArray getArray(int row) {
        int[] offsets = ((Vector.Lists) vector).offsets();
        return isNullAt(row) ? null : new ColumnarArray(getChild(0), offsets[row], offsets[row + 1] - offsets[row]);
    }

    @Override
    public ColumnVector getChild(int position) {
        return children.get(position);
    }

    @Override
    public byte getByte(int row) {
        throw noSuchType();
    }

    @Override
    public float getFloat(int row) {
        throw noSuchType();
    }

    @Override
    public ColumnarMap getMap(int row) {
        throw noSuchType();
    }

    @Override
    public void close() {}

    private UnsupportedOperationException noSuchType() {
        return new UnsupportedOperationException("This column is of type " + type.sql());
    }
}
