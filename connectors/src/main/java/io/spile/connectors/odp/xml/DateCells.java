package io.spile.connectors.odp.xml;

import io.spile.connectors.table.line.Outcome;
import io.spile.spi.scan.Vector;
import java.util.BitSet;

/** Dates. Zeros or blanks mean none. */
final class DateCells implements Cells {
    private final int[] days;

    DateCells(int rows) {
        days = new int[rows];
    }

    @Override
    public Outcome read(byte[] text, int from, int to, int row) {
        if (Calendar.isAll(text, from, to, '0') || Calendar.isAll(text, from, to, ' ')) {
            return Outcome.NULL;
        }
        if (!Calendar.hasShape(text, from, to, Calendar.DATE_LENGTH, '-')) {
            return Outcome.INEXACT;
        }
        int day = Calendar.epochDay(text, from);
        if (day == Calendar.INVALID) {
            return Outcome.INVALID;
        }
        days[row] = day;
        return Outcome.VALUE;
    }

    @Override
    public Vector vector(int rows, BitSet nulls) {
        return new Vector.Ints(days, nulls);
    }
}
