package io.spile.sql.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spile.duckdb.Token;
import io.spile.sql.script.SqlStatement;
import java.util.Optional;

/** A part of a statement's text, in {@code char}s. */
record Span(int start, int end) {
    /** DuckDB counts bytes. Nothing if they are not within the text, as for a node that was not written. */
    static Optional<Span> ofBytes(String sql, long start, long length) {
        byte[] utf8 = sql.getBytes(UTF_8);
        if (start < 0 || length <= 0 || start + length > utf8.length) {
            return Optional.empty();
        }
        return Optional.of(new Span(
                new String(utf8, 0, (int) start, UTF_8).length(),
                new String(utf8, 0, (int) (start + length), UTF_8).length()));
    }

    static Span ofTokens(SqlStatement statement, Token first, Token last) {
        return new Span(first.start() - statement.start(), last.end() - statement.start());
    }

    String of(String sql) {
        return sql.substring(start, end);
    }
}
