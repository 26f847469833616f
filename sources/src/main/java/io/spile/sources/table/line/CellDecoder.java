package io.spile.sources.table.line;

import io.spile.sources.scan.ColumnType;
import io.spile.sources.scan.Vector;
import io.spile.sources.scan.Vectors;
import io.spile.sources.table.field.FieldKind;
import io.spile.sources.table.field.TableField;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns cells into values.
 *
 * @param exactText whether UTCLONG and DECFLOAT come as text
 * @param invalidAsNull whether what is no value of its type becomes NULL, and not an error
 */
public record CellDecoder(boolean exactText, boolean invalidAsNull, Notation notation) {
    private static final CellDecoder EXACT = new CellDecoder(true, false, (field, text, asFraction, asWhole) -> {
        throw new IllegalStateException(field + " needs the user's notation");
    });

    private record Filling(int cell, CellReader reader, BitSet nulls) {}

    /** Knows, or finds out, how the logged-on user writes numbers. */
    public interface Notation {
        /** Which of its two readings the cell {@code text} has, where {@code 1.234} could be either. */
        boolean isFraction(TableField field, String text, BigDecimal asFraction, BigDecimal asWhole);
    }

    /** One fixed-point number or time stamp in full, as the class that its {@link ColumnType} names. */
    public static @Nullable Object exactValue(Line line, List<Slot> slots, int cell) {
        Vector vector = EXACT.decode(List.of(line), slots, List.of(cell)).getFirst();
        return Vectors.get(slots.get(cell).field().columnType(true), vector, 0);
    }

    /**
     * A vector for each of the cells.
     *
     * @throws UnreadableCell for a cell that gives no value
     */
    public List<Vector> decode(List<Line> lines, List<Slot> slots, List<Integer> cells) {
        Filling[] columns = cells.stream()
                .map(cell -> new Filling(cell, reader(lines, slots, cell), new BitSet()))
                .toArray(Filling[]::new);
        // Row by row, as the text lies in memory: a page is too large for the processor's cache.
        for (int row = 0; row < lines.size(); row++) {
            fill(columns, lines.get(row), row);
        }
        return Arrays.stream(columns)
                .map(column -> column.reader().vector(column.nulls()))
                .toList();
    }

    private void fill(Filling[] columns, Line line, int row) {
        for (Filling column : columns) {
            int cell = column.cell();
            Outcome outcome = column.reader().read(line.chars(), line.from(cell), line.to(cell), row);
            if (outcome != Outcome.VALUE) {
                requireNull(outcome, line, cell);
                column.nulls().set(row);
            }
        }
    }

    private void requireNull(Outcome outcome, Line line, int cell) {
        if (outcome != Outcome.NULL && !(invalidAsNull && outcome == Outcome.INVALID)) {
            throw new UnreadableCell(outcome, line, cell);
        }
    }

    private CellReader reader(List<Line> lines, List<Slot> slots, int cell) {
        int rows = lines.size();
        Slot slot = slots.get(cell);
        TableField field = slot.field();
        FieldKind kind = field.kind();
        return switch (kind) {
            case CHAR, NUMC, LONG_CHAR, UNKNOWN, SHORT_STRING, STRING ->
                new TextReader(rows, field.length(), !kind.isVariableLength());
            case DATE -> new DateReader(rows);
            case TIME -> new TimeReader(rows);
            case TIMESTAMP -> new TimestampReader(rows, exactText);
            case SMALL_INTEGER, INTEGER, PACKED -> new FixedPointReader(rows, slot);
            case FLOAT -> new FloatReader(rows);
            case FIXED_DECFLOAT, DECFLOAT ->
                new DecfloatReader(
                        rows, slot, field.columnType(exactText), row -> isFraction(lines.get(row), cell, field));
            case RAW -> new HexReader(rows, field.length(), row -> field.length());
            case LONG_RAW -> new HexReader(rows, field.length(), row -> usedLength(lines.get(row), slots, cell));
            case RAW_STRING -> new HexReader(rows, 0, row -> HexReader.ANY_LENGTH);
        };
    }

    /** The database keeps only as many bytes of a LRAW as the field before it says. */
    private static int usedLength(Line line, List<Slot> slots, int cell) {
        TableField field = slots.get(cell).field();
        return cell > 0
                        && slots.get(cell - 1).field().isLengthOf(field)
                        && exactValue(line, slots, cell - 1) instanceof Long used
                ? Math.clamp(used, 0, field.length())
                : field.length();
    }

    private boolean isFraction(Line line, int cell, TableField field) {
        String text = line.text(cell).strip();
        return notation.isFraction(
                field,
                text,
                Objects.requireNonNull(DecfloatReader.parse(text, true)),
                Objects.requireNonNull(DecfloatReader.parse(text, false)));
    }
}
