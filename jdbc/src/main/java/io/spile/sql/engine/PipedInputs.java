package io.spile.sql.engine;

import io.spile.duckdb.SqlText;
import io.spile.duckdb.Token;
import io.spile.sql.plan.Planner;
import io.spile.sql.script.SqlStatement;
import io.spile.sql.script.TokenEdits;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The pipes that one statement reads, such as {@code /dev/stdin}, as temporary files. Each binding of a prepared statement
 * reads the start of a file, and a pipe gives that only once: its first rows would be lost without an error.
 */
final class PipedInputs implements AutoCloseable {
    private final Map<String, Path> copies = new HashMap<>();

    static boolean areIn(SqlStatement statement) {
        return !pipes(statement).isEmpty();
    }

    /** Reads each pipe to its end, and gives the statement with the copies in their place. */
    String substitute(SqlStatement statement) {
        TokenEdits edits = new TokenEdits(statement);
        for (Token pipe : pipes(statement)) {
            Path copy = copies.computeIfAbsent(path(pipe), PipedInputs::copy);
            edits.replace(pipe, SqlText.literal(copy.toString()));
        }
        return edits.sql();
    }

    @Override
    public void close() throws IOException {
        for (Path copy : copies.values()) {
            Files.deleteIfExists(copy);
        }
    }

    /** Only the file of a COPY FROM, or the first argument of a reader: any other text is a value, or a file to write. */
    private static List<Token> pipes(SqlStatement statement) {
        List<Token> tokens = statement.storesQuery() ? List.of() : statement.tokens();
        return IntStream.range(2, tokens.size())
                .filter(at -> tokens.get(at).kind() == Token.Kind.STRING)
                .filter(at ->
                        (statement.startsWith("COPY") && tokens.get(at - 1).is("FROM"))
                                || (tokens.get(at - 1).is("(")
                                        && tokens.get(at - 2).text().matches("(?i)read_\\w+")))
                .mapToObj(tokens::get)
                .filter(name -> Planner.isPipe(path(name)))
                .toList();
    }

    private static String path(Token literal) {
        return literal.text().replaceAll("^'|'$", "");
    }

    /** Only its owner can read the copy. It keeps the ending from which DuckDB tells a compression. */
    private static Path copy(String pipe) {
        try {
            Path copy = Files.createTempFile("spile-pipe", "-" + Path.of(pipe).getFileName());
            try (InputStream in = new FileInputStream(pipe);
                    OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
                return copy;
            } catch (IOException e) {
                Files.delete(copy);
                throw e;
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot copy " + pipe + " to a temporary file: " + e.getMessage(), e);
        }
    }
}
