package io.spile.connectors.odp.xml;

import io.spile.connectors.table.field.FieldKind;
import io.spile.connectors.table.field.TableField;
import io.spile.connectors.table.line.Outcome;
import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.Vector;
import java.util.BitSet;

/** Fills the vector of one column for one batch, from values as asXML spells them. Empty ones are left out. */
interface Cells {
    Outcome read(byte[] text, int from, int to, int row);

    /** For a value that came as bytes. */
    default Outcome readBinary(byte[] bytes, int from, int to, int row) {
        return Outcome.INEXACT;
    }

    /** For an element with nothing in it. */
    default Outcome readEmpty(int row) {
        return Outcome.NULL;
    }

    Vector vector(int rows, BitSet nulls);

    static Cells of(TableField field, ColumnType type, int rows) {
        return switch (field.kind()) {
            case CHAR, NUMC, LONG_CHAR, SHORT_STRING, STRING, UNKNOWN ->
                new TextCells(rows, field.length(), field.key());
            case SMALL_INTEGER, INTEGER, PACKED -> new NumberCells(rows, type);
            case DATE -> new DateCells(rows);
            case TIME -> new TimeCells(rows);
            case TIMESTAMP -> new TimestampCells(rows, type == ColumnType.Simple.VARCHAR);
            case FLOAT, FIXED_DECFLOAT, DECFLOAT -> new FloatCells(rows, type);
            case RAW, LONG_RAW, RAW_STRING ->
                new RawCells(rows, field.kind() == FieldKind.RAW_STRING ? 0 : field.length());
        };
    }
}
