package io.spile.sql.plan;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.spile.duckdb.Hints;
import io.spile.sql.plan.Relation.Field;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A query of one relation that ends in {@code ORDER BY} some of its columns and a {@code LIMIT}.
 *
 * @param rows with those of the OFFSET
 * @param keyword the LIMIT or OFFSET that follows the ORDER BY
 */
record SortedLimit(Relation relation, List<Field> order, long rows, Span keyword) {
    private static final Set<String> SORTED_ALIKE = Set.of("VARCHAR", "DATE", "TIME", "SMALLINT", "BIGINT", "DECIMAL");

    static Optional<SortedLimit> of(QueryTree.Select select, QueryTree tree, Relations relations, DryRuns dryRuns)
            throws SQLException {
        JsonNode modifiers = select.node().path("modifiers");
        JsonNode limit = modifiers.path(1);
        if (modifiers.size() != 2
                || !Json.is(modifiers.path(0), "type", "ORDER_MODIFIER")
                || !Json.is(limit, "limit_type", "ROW_COUNT")
                || select.node().hasNonNull("sample")
                || !select.node().path("group_sets").isEmpty()
                || !Json.is(select.node(), "aggregate_handling", "STANDARD_HANDLING")
                || select.inExpression()
                || !dryRuns.sortsAsUsual()) {
            return Optional.empty();
        }
        Optional<Relation> relation = relations
                .ofLeaf(select.node().path("from_table"), select.ctes())
                .filter(found -> found.tables().size() == 1);
        JsonNode orders = modifiers.path(0).path("orders");
        List<Field> order = orders.valueStream()
                .filter(item -> Json.is(item, "type", "ORDER_DEFAULT", "ASCENDING"))
                .filter(item -> Json.is(item, "null_order", "ORDER_DEFAULT", "NULLS_LAST", "NULLS LAST"))
                .flatMap(item ->
                        relation.flatMap(found -> field(item.path("expression"), select.node(), found)).stream())
                .filter(field -> SORTED_ALIKE.contains(field.type()))
                .toList();
        Optional<Long> count = tree.integer(limit.path("limit"));
        Optional<Long> offset = limit.hasNonNull("offset") ? tree.integer(limit.path("offset")) : Optional.of(0L);
        Optional<Span> keyword = keywordBefore(limit, tree, dryRuns);
        return relation.filter(_ -> order.size() == orders.size())
                .filter(_ -> count.isPresent() && offset.isPresent() && keyword.isPresent())
                .map(found -> new SortedLimit(found, order, count.get() + offset.get(), keyword.get()));
    }

    /** The tap is one more sort key, since only those are sure to be worked out after WHERE. */
    void addTo(Edits edits, long hint) {
        String values = order.stream().map(Field::asText).collect(joining(", "));
        relation.mark(hint, order);
        edits.surround(keyword, ", " + Hints.COUNTING_TAP + "(" + hint + ", " + values + ") ", "");
    }

    /** In ORDER BY, a number or a name stands first of all for a column of the result. */
    private static Optional<Field> field(JsonNode sortKey, JsonNode select, Relation relation) {
        NameScope scope = NameScope.of(relation);
        List<JsonNode> shown = select.path("select_list").valueStream().toList();
        String position = sortKey.path("literal").path("text").asText();
        boolean isPosition = Json.is(sortKey.path("literal"), "kind", "INTEGER") && position.matches("[1-9][0-9]{0,3}");
        boolean hasStar = select.path("select_list").findValuesAsText("class").contains("STAR");
        Optional<Field> field = isPosition && !hasStar
                ? scope.field(select.path("select_list").path(Integer.parseInt(position) - 1))
                : scope.field(sortKey);
        return field.filter(found -> shown.stream().allMatch(column -> leavesName(column, found, scope)));
    }

    /** Whether a column of the result is sure not to give the field's name to other values. */
    private static boolean leavesName(JsonNode column, Field field, NameScope scope) {
        if (Json.is(column, "class", "STAR")) {
            return column.path("alias").asText().isEmpty()
                    && column.path("replace_list").isEmpty()
                    && column.path("rename_list").isEmpty();
        }
        List<String> path = Json.texts(column.path("column_names"));
        String name = column.path("alias").asText().isEmpty() && !path.isEmpty()
                ? path.getLast()
                : column.path("alias").asText();
        return !column.findValuesAsText("class").contains("STAR")
                && (!name.equalsIgnoreCase(field.name()) || scope.field(column).equals(Optional.of(field)));
    }

    private static Optional<Span> keywordBefore(JsonNode limit, QueryTree tree, DryRuns dryRuns) {
        return Stream.of("limit", "offset")
                .flatMap(part -> tree.spanOf(limit.path(part)).stream())
                .map(Span::start)
                .min(Comparator.naturalOrder())
                .map(start -> dryRuns.tokenize(tree.sql().substring(0, start))
                        .tokens()
                        .getLast())
                .filter(token -> token.is("LIMIT") || token.is("OFFSET"))
                .map(token -> new Span(token.start(), token.end()));
    }
}
