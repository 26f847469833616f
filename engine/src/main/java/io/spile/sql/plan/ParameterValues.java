package io.spile.sql.plan;

import static java.util.stream.Collectors.joining;

import io.spile.duckdb.SqlText;
import io.spile.duckdb.Token;
import io.spile.sql.script.SqlStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of a prepared statement's parameters, as SQL. DuckDB's dry runs take no parameters. */
final class ParameterValues {
    private static final Pattern INTEGER = Pattern.compile("CAST\\('([0-9]+)' AS " + SqlText.INTEGER_TYPE + "\\)");

    private final Map<String, String> literals;

    /** @param name a {@code ?} has its position for a name, as in DuckDB */
    private record Use(String name, Span span) {}

    /** Asked only when the values are needed, since it takes a query. */
    interface Source {
        ParameterValues values() throws SQLException;
    }

    private ParameterValues(Map<String, String> literals) {
        this.literals = literals;
    }

    /** For a statement that is only being prepared. Its parameters stay, as no other value may reach a source. */
    static ParameterValues unknown() {
        return new ParameterValues(Map.of());
    }

    static ParameterValues of(SqlStatement statement, BoundQueries queries) throws SQLException {
        if (statement.explained().orElse(statement).startsWith("PREPARE")) {
            return unknown();
        }
        List<String> names = uses(statement).stream().map(Use::name).distinct().toList();
        Map<String, String> literals = new HashMap<>();
        if (!names.isEmpty()) {
            String columns = names.stream()
                    .map("typeof($%1$s), CAST($%1$s AS VARCHAR)"::formatted)
                    .collect(joining(", "));
            try (ResultSet row = queries.query("SELECT " + columns)) {
                while (row.next()) {
                    for (int at = 0; at < names.size(); at++) {
                        literals.put(names.get(at), literal(row.getString(2 * at + 1), row.getString(2 * at + 2)));
                    }
                }
            }
        }
        return new ParameterValues(literals);
    }

    /** A query of one row that takes the statement's parameters, for other SQL that is run with them. */
    static String rowOf(SqlStatement statement) {
        return uses(statement).stream()
                .map(use -> ", $" + use.name())
                .distinct()
                .collect(joining("", "SELECT 1", ""));
    }

    /** Text that is a parameter has no type of its own: it takes the one that its place needs, as a literal does. */
    private static String literal(String type, @Nullable String text) {
        if (text == null) {
            return "NULL";
        }
        String literal = text.contains("\0")
                ? "(" + SqlText.literal(text).replace("\0", "' || chr(0) || '") + ")"
                : SqlText.literal(text);
        return type.equals("VARCHAR") || type.equals("UNKNOWN") ? literal : "CAST(" + literal + " AS " + type + ")";
    }

    /** The digits of a parameter that is an integer. */
    Optional<String> integer(String name) {
        return Optional.of(INTEGER.matcher(literals.getOrDefault(name, "")))
                .filter(Matcher::matches)
                .map(integer -> integer.group(1));
    }

    String inline(SqlStatement statement) {
        StringBuilder inlined = new StringBuilder(statement.text());
        for (Use use : known(statement).reversed()) {
            inlined.replace(use.span().start(), use.span().end(), literal(use));
        }
        return inlined.toString();
    }

    /** Some tokens of the statement, if all their parameters have values. */
    Optional<String> inline(SqlStatement statement, List<Token> part) {
        int start = part.getFirst().start() - statement.start();
        int end = part.getLast().end() - statement.start();
        StringBuilder inlined = new StringBuilder(statement.text().substring(start, end));
        for (Use use : uses(statement).reversed()) {
            if (use.span().start() >= start && use.span().end() <= end) {
                if (!literals.containsKey(use.name())) {
                    return Optional.empty();
                }
                inlined.replace(use.span().start() - start, use.span().end() - start, literal(use));
            }
        }
        return Optional.of(inlined.toString());
    }

    /** Where a place in the {@link #inline}d text is in the statement. */
    int positionIn(SqlStatement statement, int inlinedPosition) {
        int position = inlinedPosition;
        for (Use use : known(statement)) {
            if (use.span().start() < position) {
                int growth =
                        literal(use).length() - (use.span().end() - use.span().start());
                position = Math.max(position - growth, use.span().start());
            }
        }
        return position;
    }

    private List<Use> known(SqlStatement statement) {
        return uses(statement).stream()
                .filter(use -> literals.containsKey(use.name()))
                .toList();
    }

    /** The blanks keep it from running into a word, as in {@code LIMIT?}. */
    private String literal(Use use) {
        return " " + literals.get(use.name()) + " ";
    }

    private static List<Use> uses(SqlStatement statement) {
        List<Token> tokens = statement.tokens();
        List<Use> uses = new ArrayList<>();
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            Token next = tokens.get(Math.min(at + 1, tokens.size() - 1));
            boolean isNamed = next.start() == token.end()
                    && (next.kind() == Token.Kind.NUMBER || (token.is("$") && next.kind() == Token.Kind.WORD));
            if (token.is("?") || (token.is("$") && isNamed)) {
                uses.add(new Use(
                        isNamed ? next.text() : String.valueOf(uses.size() + 1),
                        Span.ofTokens(statement, token, isNamed ? next : token)));
            }
        }
        return uses;
    }
}
