package io.spile.sql.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.spile.duckdb.Token;
import io.spile.sql.script.SqlStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The query of a statement, as DuckDB parses it.
 *
 * @param sql the statement with blanks for all but its query, so that places in both are the same
 */
record QueryTree(String sql, JsonNode root, ParameterValues parameters) {
    /**
     * @param ctes the WITH clauses that it sees, the outermost first
     * @param inExpression whether it is part of a subquery outside FROM
     */
    record Select(JsonNode node, List<JsonNode> ctes, boolean inExpression) {}

    static QueryTree of(SqlStatement statement, DryRuns dryRuns) throws SQLException {
        char[] query = " ".repeat(statement.text().length()).toCharArray();
        for (Token token : statement.queryTokens()) {
            token.text().getChars(0, token.text().length(), query, token.start() - statement.start());
        }
        String sql = new String(query);
        return new QueryTree(sql, dryRuns.parse(sql), dryRuns.parameters());
    }

    Optional<Span> spanOf(JsonNode node) {
        return Span.ofBytes(
                sql,
                node.path("query_location").asLong(-1),
                node.path("query_location_length").asLong());
    }

    /** The value of a literal or parameter, if it is a whole number that is not negative. */
    Optional<Long> integer(JsonNode expression) {
        Optional<String> text = Json.is(expression, "class", "PARAMETER")
                ? parameters.integer(expression.path("identifier").asText())
                : Optional.of(expression.path("literal"))
                        .filter(literal -> Json.is(literal, "kind", "INTEGER"))
                        .map(literal -> literal.path("text").asText());
        return text.filter(digits -> digits.matches("[0-9]{1,18}")).map(Long::valueOf);
    }

    List<Select> selects() {
        List<Select> selects = new ArrayList<>();
        collect(root, List.of(), false, selects);
        return selects;
    }

    /** The WITH clauses that a query sees, given those around it. */
    static List<JsonNode> ctesOf(JsonNode query, List<JsonNode> outer) {
        JsonNode own = query.path("cte_map").path("map");
        return own.isEmpty()
                ? outer
                : Stream.concat(outer.stream(), Stream.of(own)).toList();
    }

    private static void collect(JsonNode node, List<JsonNode> outer, boolean inExpression, List<Select> selects) {
        if (Json.is(node, "type", "RECURSIVE_CTE_NODE")) {
            // Its scans run again and again, with other keys each time.
            return;
        }
        ArrayNode earlier = JsonNodeFactory.instance.arrayNode();
        for (JsonNode cte : node.path("cte_map").path("map")) {
            collect(
                    cte,
                    Stream.concat(outer.stream(), Stream.of(earlier.deepCopy())).toList(),
                    inExpression,
                    selects);
            earlier.add(cte);
        }
        List<JsonNode> ctes = ctesOf(node, outer);
        if (Json.is(node, "type", "SELECT_NODE")) {
            selects.add(new Select(node, ctes, inExpression));
        }
        for (JsonNode child : node) {
            if (child.equals(node.path("select_list"))) {
                // A column without a name is called after its text, which must then stay as it is.
                child.valueStream()
                        .filter(column -> !column.path("alias").asText().isEmpty())
                        .forEach(column -> collect(column, ctes, inExpression, selects));
            } else if (child.isContainerNode() && !child.equals(node.path("cte_map"))) {
                collect(child, ctes, inExpression || node.has("subquery_type"), selects);
            }
        }
    }

    /** The tables, subqueries and functions of a FROM clause. */
    static List<JsonNode> leaves(JsonNode from) {
        return Json.is(from, "type", "JOIN")
                ? Stream.concat(leaves(from.path("left")).stream(), leaves(from.path("right")).stream())
                        .toList()
                : List.of(from);
    }

    static List<JsonNode> arguments(JsonNode call) {
        return call.path("arguments")
                .valueStream()
                .map(argument -> argument.path("expression"))
                .toList();
    }

    /** The parts of a tuple, or else the expression alone. */
    static List<JsonNode> parts(JsonNode expression) {
        return Json.is(expression, "function_name", "row") ? arguments(expression) : List.of(expression);
    }

    /** The expressions that, joined by AND, are this one. */
    static List<JsonNode> conjuncts(JsonNode expression) {
        return Json.is(expression, "type", "CONJUNCTION_AND")
                ? expression
                        .path("children")
                        .valueStream()
                        .flatMap(term -> conjuncts(term).stream())
                        .toList()
                : List.of(expression);
    }
}
