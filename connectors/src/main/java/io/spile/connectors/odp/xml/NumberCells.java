package io.spile.connectors.odp.xml;

import io.spile.connectors.table.line.Outcome;
import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.Vector;
import java.util.Arrays;
import java.util.BitSet;

/** Integers and packed numbers, such as {@code -1.5} in a field of two decimals. */
final class NumberCells implements Cells {
    private static final int DIGITS_OF_ANY_LONG = 18;

    private final ColumnType type;
    private final int maxDigits;
    private final int scale;
    private final boolean wide;
    private final long[] words;

    NumberCells(int rows, ColumnType type) {
        this.type = type;
        this.maxDigits = type instanceof ColumnType.Decimal decimal ? decimal.precision() : DIGITS_OF_ANY_LONG + 1;
        this.scale = type instanceof ColumnType.Decimal decimal ? decimal.scale() : 0;
        this.wide = type instanceof ColumnType.Decimal decimal && !decimal.fitsLong();
        this.words = new long[wide ? 2 * rows : rows];
    }

    @Override
    public Outcome read(byte[] text, int from, int to, int row) {
        boolean negative = text[from] == '-';
        int start = negative ? from + 1 : from;
        int point = start;
        while (point < to && text[point] != '.') {
            point++;
        }
        if (point == start) {
            return Outcome.INEXACT;
        }
        while (start < point && text[start] == '0') {
            start++;
        }
        int end = point + scale + 1;
        for (int surplus = end; surplus < to; surplus++) {
            if (text[surplus] != '0') {
                return Outcome.INEXACT;
            }
        }
        boolean large = point - start + scale > DIGITS_OF_ANY_LONG;
        long low = 0;
        long high = 0;
        for (int i = start; i < end; i++) {
            if (i != point) {
                int digit = i < to ? text[i] - '0' : 0;
                if (digit < 0 || digit > 9) {
                    return Outcome.INEXACT;
                }
                long next = low * 10 + digit;
                if (large) {
                    high = high * 10
                            + Math.unsignedMultiplyHigh(low, 10)
                            + (Long.compareUnsigned(next, digit) < 0 ? 1 : 0);
                }
                low = next;
            }
        }
        return point - start + scale > maxDigits ? Outcome.INVALID : store(row, low, high, negative);
    }

    @Override
    public Vector vector(int rows, BitSet nulls) {
        if (type == ColumnType.Simple.SMALLINT || type == ColumnType.Simple.INTEGER) {
            int[] values = new int[rows];
            Arrays.setAll(values, row -> (int) words[row]);
            return new Vector.Ints(values, nulls);
        }
        return wide ? new Vector.Int128s(words, nulls) : new Vector.Longs(words, nulls);
    }

    private Outcome store(int row, long low, long high, boolean negative) {
        long value = negative ? -low : low;
        if (wide) {
            words[2 * row] = value;
            words[2 * row + 1] = negative ? ~high + (low == 0 ? 1 : 0) : high;
            return Outcome.VALUE;
        }
        if ((value != 0 && negative != (value < 0))
                || (type == ColumnType.Simple.INTEGER && value != (int) value)
                || (type == ColumnType.Simple.SMALLINT && value != (short) value)) {
            return Outcome.INVALID;
        }
        words[row] = value;
        return Outcome.VALUE;
    }
}
