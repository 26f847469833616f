package io.spile.connectors.odp.xml;

import io.spile.connectors.table.line.Outcome;
import io.spile.spi.scan.Vector;
import java.util.BitSet;
import java.util.concurrent.TimeUnit;

/** Times of day. Zeros are midnight, and only blanks mean none. */
final class TimeCells implements Cells {
    private final long[] micros;

    TimeCells(int rows) {
        micros = new long[rows];
    }

    @Override
    public Outcome read(byte[] text, int from, int to, int row) {
        if (Calendar.isAll(text, from, to, ' ')) {
            return Outcome.NULL;
        }
        if (!Calendar.hasShape(text, from, to, Calendar.TIME_LENGTH, ':')) {
            return Outcome.INEXACT;
        }
        int second = Calendar.secondOfDay(text, from);
        if (second == Calendar.INVALID) {
            return Outcome.INVALID;
        }
        micros[row] = TimeUnit.SECONDS.toMicros(second);
        return Outcome.VALUE;
    }

    @Override
    public Vector vector(int rows, BitSet nulls) {
        return new Vector.Longs(micros, nulls);
    }
}
