package io.spile.sql.plan;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.spile.duckdb.SqlText;
import io.spile.duckdb.Token;
import io.spile.sql.script.SqlStatement;
import io.spile.sql.script.TokenEdits;
import io.spile.sql.script.TokenReader;
import io.spile.sql.state.Queries;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The pipes that one statement reads, such as {@code /dev/stdin}, as temporary files. Each binding of a statement reads the
 * start of a file, and a pipe gives that only once: its first rows would be lost without an error.
 */
public final class PipedInputs implements AutoCloseable {

    /** After FROM, any other text may be a value. */
    private static final Pattern READABLE = Pattern.compile("(?i)'.*\\.(csv|tsv|json|jsonl|ndjson)(\\.gz|\\.zst)?'");

    /** Those of DuckDB's readers that are known to be no macros. */
    private static final Pattern READER = Pattern.compile("(?i)read_(csv|json|ndjson|text|blob)(_auto)?");

    /** What may stand before a bracket that opens no arguments. */
    private static final Pattern NO_CALL = Pattern.compile("(?i)|IN|VALUES|AS");

    /** An expression that names one file, or a list of them. */
    private record Input(List<Token> tokens, JsonNode names) {}

    private final Map<String, Path> copies = new HashMap<>();

    /** As far as can be told before parameters have values. */
    public static boolean areIn(SqlStatement statement, Connection duckdb) throws SQLException {
        return !withPipes(statement, duckdb, ParameterValues::unknown).isEmpty();
    }

    /** Reads each pipe to its end, and gives the statement with the copies in their place. */
    public String substitute(SqlStatement statement, Connection duckdb, BoundQueries queries) throws SQLException {
        TokenEdits edits = new TokenEdits(statement);
        for (Input input : withPipes(statement, duckdb, () -> ParameterValues.of(statement, queries))) {
            if (statement.storesQuery() || statement.startsWith("PREPARE")) {
                throw new SQLException("A pipe can be read only once, so a view, a macro or PREPARE cannot name one."
                        + " Store its rows in a table");
            }
            String files = names(input.names())
                    .map(name -> SqlText.literal(
                            isPipe(name)
                                    ? copies.computeIfAbsent(name, PipedInputs::copy)
                                            .toString()
                                    : name))
                    .collect(joining(", "));
            Token first = input.tokens().getFirst();
            Token last = input.tokens().getLast();
            if (input.tokens().size() == 1 && first.kind() == Token.Kind.STRING) {
                edits.replace(first, files);
            } else {
                // The expression stays, so that the statement keeps its parameters.
                edits.surround(
                        first,
                        last,
                        "(CASE WHEN false THEN ",
                        (input.names().isArray() ? " ELSE [%s] END)" : " ELSE %s END)").formatted(files));
            }
        }
        return edits.sql();
    }

    @Override
    public void close() throws IOException {
        for (Path copy : copies.values()) {
            Files.deleteIfExists(copy);
        }
    }

    private static List<Input> withPipes(SqlStatement statement, Connection duckdb, ParameterValues.Source parameters)
            throws SQLException {
        refusePipesGivenToMacros(statement, duckdb, parameters);
        List<Input> inputs = new ArrayList<>();
        for (int at = 1; at < statement.tokens().size(); at++) {
            List<Token> tokens = statement.tokens().subList(at, endOfFileName(statement, at));
            if (!tokens.isEmpty()) {
                JsonNode names = valueOf(statement, tokens, duckdb, parameters);
                if (names(names).anyMatch(PipedInputs::isPipe)) {
                    inputs.add(new Input(tokens, names));
                }
            }
        }
        return inputs;
    }

    /** Only what follows FROM, or the first argument of a reader: any other text is a value, or a file to write. */
    private static int endOfFileName(SqlStatement statement, int start) {
        int end = start;
        if (statement.has(start - 1, "(")
                && statement
                        .nameAt(start - 2)
                        .filter(name -> name.matches("(?i)read_\\w+"))
                        .isPresent()) {
            while (end < statement.tokens().size() && !statement.has(end, ",") && !statement.has(end, ")")) {
                end = statement.has(end, "(") || statement.has(end, "[") ? statement.closing(end) + 1 : end + 1;
            }
        } else if (statement.has(start - 1, "FROM") && statement.startsWith("COPY") && !statement.has(1, "(")) {
            end = statement.has(start, "(")
                    ? statement.closing(start) + 1
                    : statement.has(start, "$") ? start + 2 : start + 1;
        } else if ((statement.has(start - 1, "FROM") || statement.has(start - 1, "JOIN"))
                && READABLE.matcher(statement.tokens().get(start).text()).matches()) {
            end = start + 1;
        }
        return end > statement.tokens().size() ? start : end;
    }

    /** Nothing if it cannot be worked out beforehand, as when it names a column or a macro's parameter. */
    private static JsonNode valueOf(
            SqlStatement statement, List<Token> tokens, Connection duckdb, ParameterValues.Source parameters)
            throws SQLException {
        if (tokens.size() == 1 && tokens.getFirst().text().matches("(?s)['\"].*['\"]")) {
            // DuckDB takes a name in double quotes for text here.
            return TextNode.valueOf(TokenReader.value(tokens.getFirst()).orElse(""));
        }
        Optional<String> query =
                parameters.values().inline(statement, tokens).map(expression -> "SELECT to_json([" + expression + "])");
        return query.isPresent() && DryRuns.binds(duckdb, query.get())
                ? Json.read(Queries.rows(duckdb, query.get(), row -> row.getString(1))
                                .getFirst())
                        .path(0)
                : MissingNode.getInstance();
    }

    /** A macro may read its argument or take it for a value, so a copy cannot stand in for it. */
    private static void refusePipesGivenToMacros(
            SqlStatement statement, Connection duckdb, ParameterValues.Source parameters) throws SQLException {
        Deque<String> calls = new ArrayDeque<>();
        for (int at = 0; at < statement.tokens().size(); at++) {
            Token token = statement.tokens().get(at);
            boolean isLookUp = (token.is("getvariable") || token.is("getenv")) && statement.has(at + 3, ")");
            if (token.is("(")) {
                calls.push(statement.nameAt(at - 1).orElse(""));
            } else if (token.is(")")) {
                calls.poll();
            } else if ((token.kind() == Token.Kind.STRING || isLookUp)
                    && !READER.matcher(Objects.requireNonNullElse(calls.peek(), ""))
                            .matches()
                    && !calls.stream().allMatch(NO_CALL.asMatchPredicate())
                    && names(valueOf(
                                    statement,
                                    statement.tokens().subList(at, at + (isLookUp ? 4 : 1)),
                                    duckdb,
                                    parameters))
                            .anyMatch(PipedInputs::isPipe)
                    && ((statement.storesQuery() && statement.has(at - 1, ":=")) || hasTableMacro(calls, duckdb))) {
                throw new SQLException(
                        "A pipe can be read only once, so it cannot be given to a macro. Store its rows in a table");
            }
        }
    }

    private static boolean hasTableMacro(Collection<String> calls, Connection duckdb) throws SQLException {
        String macros = "SELECT function_name FROM duckdb_functions() WHERE function_type = 'table_macro'";
        return Queries.rows(duckdb, macros, row -> row.getString(1)).stream()
                .anyMatch(macro -> calls.stream().anyMatch(macro::equalsIgnoreCase));
    }

    private static Stream<String> names(JsonNode names) {
        return (names.isArray() ? names.valueStream() : Stream.of(names))
                .map(name -> name.asText().replaceFirst("^file:(//(localhost)?)?(?=/)", ""));
    }

    /** On some systems, a file behind a descriptor's name is not read from its start again either. */
    private static boolean isPipe(String path) {
        File file = new File(path);
        return path.matches("/dev/(stdin|fd/.*)") || (file.exists() && !file.isFile() && !file.isDirectory());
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
