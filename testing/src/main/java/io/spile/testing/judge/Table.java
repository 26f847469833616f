package io.spile.testing.judge;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * An SAP table, and the statements that stand for SAP's on its copy in PostgreSQL.
 *
 * @param client the logon client, if the first column holds one
 */
public record Table(String name, List<Column> columns, Optional<String> client) {
    private static final Pattern LITERAL_OR_WORD = Pattern.compile("'(?:[^']|'')*+'|[\\w/]+");

    /** @param number whether it compares as a number. All else is text, NUMC and dates too, as in SAP's databases */
    public record Column(String name, boolean number, boolean key) {}

    String identifier() {
        return quoted(name);
    }

    String index() {
        return quoted(name + "~0");
    }

    String definition() {
        return columns.stream()
                .map(column -> quoted(column.name()) + (column.number() ? " numeric" : " text COLLATE \"C\""))
                .collect(Collectors.joining(", "));
    }

    String key() {
        return list(columns.stream().filter(Column::key).map(Column::name).toList());
    }

    String query(Select select) {
        return "SELECT " + (select.fields().isEmpty() ? "*" : list(select.fields()))
                + from(select)
                + (select.sorted() ? " ORDER BY " + key() : "")
                + (select.rowCount() > 0 ? " LIMIT " + select.limit() : "");
    }

    String count(Select select) {
        return "SELECT count(*)" + from(select);
    }

    private String from(Select select) {
        String inClient = client.map(value -> quoted(columns.getFirst().name()) + " = '" + value + "'")
                .orElse("true");
        return " FROM %s WHERE %s AND (%s)"
                .formatted(identifier(), inClient, select.clause().isBlank() ? "true" : translated(select.clause()));
    }

    /** All that differs: names need quotes, and ABAP ignores a literal's trailing blanks. */
    private String translated(String clause) {
        return LITERAL_OR_WORD.matcher(clause).replaceAll(match -> {
            String token = match.group();
            boolean isName = columns.stream().anyMatch(column -> column.name().equals(token));
            return Matcher.quoteReplacement(isName ? quoted(token) : token.replaceFirst(" +'$", "'"));
        });
    }

    private static String list(List<String> names) {
        return names.stream().map(Table::quoted).collect(Collectors.joining(", "));
    }

    private static String quoted(String name) {
        return '"' + name + '"';
    }
}
