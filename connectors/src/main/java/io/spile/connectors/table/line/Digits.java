package io.spile.connectors.table.line;

final class Digits {
    static final int NOT_DIGITS = -1;

    private Digits() {}

    /** Up to nine decimal digits, where none at all are 0. */
    static int parse(char[] text, int from, int to) {
        int value = 0;
        for (int i = from; i < to; i++) {
            if (!isDigit(text[i])) {
                return NOT_DIGITS;
            }
            value = value * 10 + text[i] - '0';
        }
        return value;
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
