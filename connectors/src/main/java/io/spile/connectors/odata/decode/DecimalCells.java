package io.spile.connectors.odata.decode;

import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.Vector;
import java.math.BigDecimal;
import java.util.Arrays;

/** Exact decimals. A value is never rounded: one with more digits than its column has is refused. */
final class DecimalCells extends ScalarCells {
    /** BigDecimal's time grows with the square of the length. */
    private static final int MAX_UNUSUAL_LENGTH = 200;

    private final ColumnType.Decimal type;
    private long[] words = new long[2 * FIRST_CAPACITY];
    private long low;
    private long high;

    DecimalCells(ColumnType.Decimal type, boolean lenient) {
        super(lenient);
        this.type = type;
    }

    @Override
    void parse(char[] text, int from, int to) {
        if (from == to) {
            addNull();
            return;
        }
        low = 0;
        high = 0;
        int integerDigits = 0;
        int decimals = -1;
        boolean hasDigit = false;
        boolean fits = true;
        for (int i = text[from] == '-' ? from + 1 : from; i < to; i++) {
            int digit = text[i] - '0';
            if (text[i] == '.' && decimals < 0) {
                decimals = 0;
                continue;
            } else if (digit < 0 || digit > 9) {
                parseUnusual(new String(text, from, to - from));
                return;
            } else if (decimals == type.scale()) {
                fits &= digit == 0;
            } else {
                shiftIn(digit);
                decimals += decimals < 0 ? 0 : 1;
                integerDigits += decimals < 0 && (digit > 0 || integerDigits > 0) ? 1 : 0;
            }
            hasDigit = true;
        }
        if (!hasDigit) {
            throw new BadValue("is not a number");
        }
        if (!fits || integerDigits > type.precision() - type.scale()) {
            throw doesNotFit();
        }
        for (int i = Math.max(decimals, 0); i < type.scale(); i++) {
            shiftIn(0);
        }
        if (text[from] == '-') {
            append(-low, low == 0 ? -high : ~high);
        } else {
            append(low, high);
        }
    }

    @Override
    void addNull() {
        nulls.set(size);
        append(0, 0);
    }

    @Override
    Vector take() {
        if (!type.fitsLong()) {
            return new Vector.Int128s(Arrays.copyOf(words, 2 * size), takeNulls());
        }
        long[] values = new long[size];
        Arrays.setAll(values, row -> words[2 * row]);
        return new Vector.Longs(values, takeNulls());
    }

    /** An exponent, a plus, or the blanks with which ABAP pads a number. */
    private void parseUnusual(String text) {
        if (text.length() > MAX_UNUSUAL_LENGTH) {
            throw doesNotFit();
        }
        BigDecimal value;
        try {
            value = new BigDecimal(text.strip()).stripTrailingZeros();
        } catch (NumberFormatException | ArithmeticException e) {
            throw new BadValue("is not a number");
        }
        if (Math.abs((long) value.scale()) > ColumnType.Decimal.MAX_PRECISION) {
            throw doesNotFit();
        }
        char[] plain = value.toPlainString().toCharArray();
        parse(plain, 0, plain.length);
    }

    private BadValue doesNotFit() {
        return new BadValue("does not fit DECIMAL(" + type.precision() + "," + type.scale()
                + "). Where $metadata fixes no scale, SET spile_exact_text = true gives the number as text");
    }

    private void shiftIn(int digit) {
        long shifted = low * 10;
        high = high * 10 + Math.unsignedMultiplyHigh(low, 10);
        low = shifted + digit;
        high += Long.compareUnsigned(low, shifted) < 0 ? 1 : 0;
    }

    private void append(long lowWord, long highWord) {
        if (2 * size == words.length) {
            words = Arrays.copyOf(words, 2 * words.length);
        }
        words[2 * size] = lowWord;
        words[2 * size + 1] = highWord;
        size++;
    }
}
