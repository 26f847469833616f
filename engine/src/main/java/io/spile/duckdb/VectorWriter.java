package io.spile.duckdb;

import static io.spile.duckdb.Library.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.Vector;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.List;

/** Copies a vector of the scan contract into one of DuckDB's, in bulk wherever the two layouts agree. */
final class VectorWriter {
    private static final int MAX_SHORT_PRECISION = 4;
    private static final int MAX_INT_PRECISION = 9;
    private static final int WIDE_CELL = 2 * Long.BYTES;

    private VectorWriter() {}

    static void write(Frame frame, Handle target, ColumnType type, Vector source, int rows) {
        // Sizing may move the vector's memory, so it comes first.
        frame.call(Api.VECTOR_SET_SIZE, target, rows);
        if (rows == 0) {
            return;
        }
        if (source instanceof Vector.Structs structs) {
            writeFields(frame, target, ((ColumnType.Struct) type).fields(), structs, rows);
        } else {
            long size = (long) rows * cellBytes(type);
            MemorySegment cells = MEMORY.asSlice(frame.number(Api.VECTOR_GET_DATA_MUTABLE, target), size);
            writeCells(frame, target, cells, type, source, rows);
        }
        writeNulls(frame, target, source.nulls(), rows);
    }

    /** The segment ends where the vector does, so a source that contradicts its own schema cannot write past it. */
    private static void writeCells(
            Frame frame, Handle target, MemorySegment cells, ColumnType type, Vector source, int rows) {
        switch (source) {
            case Vector.Ints ints -> writeInts(cells, cellBytes(type), ints.values(), rows);
            case Vector.Longs longs -> writeLongs(cells, cellBytes(type), longs.values(), rows);
            case Vector.Doubles doubles -> MemorySegment.copy(doubles.values(), 0, cells, JAVA_DOUBLE, 0, rows);
            case Vector.Int128s wide -> MemorySegment.copy(wide.words(), 0, cells, JAVA_LONG, 0, 2 * rows);
            case Vector.Bytes bytes -> StringCells.write(frame, target, cells, bytes, rows);
            case Vector.Lists lists -> writeLists(frame, target, cells, (ColumnType.ListOf) type, lists, rows);
            case Vector.Structs _ -> throw new IllegalStateException("A struct has no cells of its own");
        }
    }

    private static int cellBytes(ColumnType type) {
        if (type instanceof ColumnType.Simple simple) {
            return switch (simple) {
                case BOOLEAN -> Byte.BYTES;
                case SMALLINT -> Short.BYTES;
                case INTEGER, DATE -> Integer.BYTES;
                case BIGINT, DOUBLE, TIME, TIMESTAMP -> Long.BYTES;
                case VARCHAR, BLOB -> WIDE_CELL;
            };
        }
        if (type instanceof ColumnType.Decimal decimal && decimal.fitsLong()) {
            int precision = decimal.precision();
            return precision <= MAX_SHORT_PRECISION
                    ? Short.BYTES
                    : precision <= MAX_INT_PRECISION ? Integer.BYTES : Long.BYTES;
        }
        return WIDE_CELL;
    }

    private static void writeInts(MemorySegment cells, int cellBytes, int[] values, int rows) {
        switch (cellBytes) {
            case Integer.BYTES -> MemorySegment.copy(values, 0, cells, JAVA_INT, 0, rows);
            case Short.BYTES -> {
                for (int row = 0; row < rows; row++) {
                    cells.setAtIndex(JAVA_SHORT, row, (short) values[row]);
                }
            }
            case Byte.BYTES -> {
                for (int row = 0; row < rows; row++) {
                    cells.setAtIndex(JAVA_BYTE, row, (byte) values[row]);
                }
            }
            default -> throw wrongVector(cellBytes);
        }
    }

    private static void writeLongs(MemorySegment cells, int cellBytes, long[] values, int rows) {
        switch (cellBytes) {
            case Long.BYTES -> MemorySegment.copy(values, 0, cells, JAVA_LONG, 0, rows);
            case Integer.BYTES -> {
                for (int row = 0; row < rows; row++) {
                    cells.setAtIndex(JAVA_INT, row, (int) values[row]);
                }
            }
            case Short.BYTES -> {
                for (int row = 0; row < rows; row++) {
                    cells.setAtIndex(JAVA_SHORT, row, (short) values[row]);
                }
            }
            default -> throw wrongVector(cellBytes);
        }
    }

    private static IllegalStateException wrongVector(int cellBytes) {
        return new IllegalStateException("A source gave the wrong kind of vector for cells of " + cellBytes + " bytes");
    }

    private static void writeLists(
            Frame frame, Handle target, MemorySegment cells, ColumnType.ListOf type, Vector.Lists lists, int rows) {
        int[] offsets = lists.offsets();
        for (int row = 0; row < rows; row++) {
            cells.setAtIndex(JAVA_LONG, 2L * row, offsets[row]);
            cells.setAtIndex(JAVA_LONG, 2L * row + 1, offsets[row + 1] - offsets[row]);
        }
        write(frame, frame.handle(Api.VECTOR_GET_CHILD, target, 0), type.element(), lists.elements(), offsets[rows]);
    }

    private static void writeFields(Frame frame, Handle target, List<Column> fields, Vector.Structs structs, int rows) {
        for (int i = 0; i < fields.size(); i++) {
            Handle field = frame.handle(Api.VECTOR_GET_CHILD, target, i);
            write(frame, field, fields.get(i).type(), structs.fields().get(i), rows);
        }
    }

    private static void writeNulls(Frame frame, Handle target, BitSet nulls, int rows) {
        if (nulls.isEmpty()) {
            return;
        }
        long validity = frame.number(Api.VECTOR_FLAT_GET_VALIDITY_MUTABLE, target);
        long[] words = nulls.toLongArray();
        for (int i = 0; i < Math.ceilDiv(rows, Long.SIZE); i++) {
            MEMORY.set(JAVA_LONG, validity + (long) i * Long.BYTES, i < words.length ? ~words[i] : -1L);
        }
    }
}
