package io.spile.duckdb;

/**
 * A piece of SQL as DuckDB's tokenizer sees it.
 *
 * @param text as written, with its quotes
 * @param start its position in the SQL, in {@code char}s
 */
public record Token(Kind kind, String text, int start) {
    public enum Kind {
        /** A keyword or a name, quoted or not. */
        WORD,
        STRING,
        NUMBER,
        /** An operator or punctuation. */
        SYMBOL,
        SEMICOLON
    }

    public int end() {
        return start + text.length();
    }

    /** Whether this is the keyword or symbol, in any letter case and without quotes. */
    public boolean is(String word) {
        return text.equalsIgnoreCase(word);
    }

    @Override
    public String toString() {
        // The text may be a password.
        return kind + " at " + start;
    }
}
