package io.spile.spi.scan;

import java.util.Arrays;
import java.util.BitSet;

/**
 * A vector of integers or decimals while a decoder writes into it. The decoder knows the notation, and hands over the digits of
 * the unscaled value.
 */
public final class NumberBuilder {
    private static final int DIGITS_OF_ANY_LONG = 18;

    private final ColumnType type;
    private final int maxDigits;
    private final boolean wide;
    private long[] words;
    private long low;
    private long high;
    private int digits;

    public NumberBuilder(ColumnType type, int expectedRows) {
        this.type = type;
        this.maxDigits = type instanceof ColumnType.Decimal decimal ? decimal.precision() : DIGITS_OF_ANY_LONG + 1;
        this.wide = type instanceof ColumnType.Decimal decimal && !decimal.fitsLong();
        this.words = new long[wide ? 2 * expectedRows : expectedRows];
    }

    public void begin() {
        low = 0;
        high = 0;
        digits = 0;
    }

    public void add(int digit) {
        long shifted = low * 10;
        if (digits >= DIGITS_OF_ANY_LONG) {
            high = high * 10
                    + Math.unsignedMultiplyHigh(low, 10)
                    + (Long.compareUnsigned(shifted + digit, shifted) < 0 ? 1 : 0);
        }
        low = shifted + digit;
        digits += digits > 0 || digit > 0 ? 1 : 0;
    }

    /** Gives a row the digits since {@link #begin}, unless its type cannot hold them. */
    public boolean store(int row, boolean negative) {
        long value = negative ? -low : low;
        if (digits > maxDigits || !(wide || fits(value, negative))) {
            return false;
        }
        put(row, value, negative ? ~high + (low == 0 ? 1 : 0) : high);
        return true;
    }

    /** For a value that is known to fit. */
    public void set(int row, long unscaled) {
        put(row, unscaled, unscaled >> (Long.SIZE - 1));
    }

    public Vector build(int rowCount, BitSet nulls) {
        makeRoom(rowCount);
        if (type == ColumnType.Simple.SMALLINT || type == ColumnType.Simple.INTEGER) {
            int[] values = new int[rowCount];
            Arrays.setAll(values, row -> (int) words[row]);
            return new Vector.Ints(values, nulls);
        }
        return wide ? new Vector.Int128s(words, nulls) : new Vector.Longs(words, nulls);
    }

    private boolean fits(long value, boolean negative) {
        return (value == 0 || negative == (value < 0))
                && (type != ColumnType.Simple.INTEGER || value == (int) value)
                && (type != ColumnType.Simple.SMALLINT || value == (short) value);
    }

    private void put(int row, long lowWord, long highWord) {
        makeRoom(row + 1);
        if (wide) {
            words[2 * row] = lowWord;
            words[2 * row + 1] = highWord;
        } else {
            words[row] = lowWord;
        }
    }

    private void makeRoom(int rows) {
        int needed = wide ? 2 * rows : rows;
        if (needed > words.length) {
            words = Arrays.copyOf(words, Math.max(needed, 2 * words.length));
        }
    }
}
