package io.spile.connectors.table.line;

/** SAP pads with the blank alone. A tab or a no-break space is content, which {@code String.strip} would not know. */
final class Blanks {
    private Blanks() {}

    static int trimStart(char[] text, int from, int to) {
        int start = from;
        while (start < to && text[start] == ' ') {
            start++;
        }
        return start;
    }

    static int trimEnd(char[] text, int from, int to) {
        int end = to;
        while (end > from && text[end - 1] == ' ') {
            end--;
        }
        return end;
    }

    static int trimStart(byte[] text, int from, int to) {
        int start = from + Words.leadingBlanks(Words.get(text, from));
        while (start < to && text[start] == ' ') {
            start += Words.leadingBlanks(Words.get(text, start));
        }
        return Math.min(start, to);
    }

    static int trimEnd(byte[] text, int from, int to) {
        int end = to;
        while (end > from && text[end - 1] == ' ') {
            end--;
        }
        return end;
    }
}
