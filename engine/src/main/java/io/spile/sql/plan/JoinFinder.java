package io.spile.sql.plan;

import com.fasterxml.jackson.databind.JsonNode;
import io.spile.sql.plan.Relation.Field;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the relations of a query whose rows count only if another relation has their values. */
final class JoinFinder {
    private final Relations relations;
    private final Map<List<Relation>, Link> links = new LinkedHashMap<>();

    /**
     * The rows of {@code to} that matter have, in its {@code columns}, what a row of {@code from} has in its {@code keys}.
     */
    record Link(Relation from, Relation to, List<Field> keys, List<Field> columns) {}

    JoinFinder(Relations relations) {
        this.relations = relations;
    }

    List<Link> links() {
        return List.copyOf(links.values());
    }

    /** Notes the links within a FROM clause, and gives what it shows. */
    NameScope scope(JsonNode from, List<JsonNode> ctes) throws SQLException {
        if (!Json.is(from, "type", "JOIN")) {
            return relations.ofLeaf(from, ctes).map(NameScope::of).orElse(NameScope.UNKNOWN);
        }
        NameScope left = scope(from.path("left"), ctes);
        NameScope right = scope(from.path("right"), ctes);
        if (from.hasNonNull("sample") || !from.path("alias").asText().isEmpty()) {
            return NameScope.UNKNOWN;
        }
        // With ASOF and POSITIONAL, which rows meet depends on the others.
        if (!Json.is(from, "ref_type", "REGULAR", "NATURAL", "CROSS")
                || !Json.is(from, "join_type", "INNER", "LEFT", "RIGHT", "FULL", "OUTER", "SEMI", "ANTI")) {
            return left.and(right).fixed();
        }
        boolean narrowsLeft = Json.is(from, "join_type", "INNER", "RIGHT", "SEMI");
        boolean narrowsRight = Json.is(from, "join_type", "INNER", "LEFT", "SEMI", "ANTI");
        NameScope both = (narrowsLeft ? left : left.fixed()).and(narrowsRight ? right : right.fixed());
        for (JsonNode term : QueryTree.conjuncts(from.path("condition"))) {
            // A condition within one side of an outer join may fail for a row that is kept, and so says nothing.
            equality(term, both::field)
                    .filter(pair -> left.relations().contains(pair.getFirst().relation())
                            != left.relations().contains(pair.getLast().relation()))
                    .ifPresent(pair -> linkBothWays(pair, both));
        }
        NameScope shown = Json.is(from, "join_type", "SEMI", "ANTI") ? left : left.and(right);
        for (String name : sharedNames(from, left, right)) {
            Optional<Field> ofLeft = left.field(name);
            Optional<Field> ofRight = right.field(name);
            if (ofLeft.isPresent() && ofRight.isPresent()) {
                linkBothWays(List.of(ofLeft.get(), ofRight.get()), both);
            }
            shown = shown.withColumn(
                    name,
                    Json.is(from, "join_type", "RIGHT")
                            ? ofRight
                            : ofLeft.filter(_ -> !Json.is(from, "join_type", "FULL", "OUTER")));
        }
        return shown;
    }

    static List<String> sharedNames(JsonNode join, NameScope left, NameScope right) {
        return Json.is(join, "ref_type", "NATURAL")
                ? left.unqualified().keySet().stream()
                        .filter(right.unqualified()::containsKey)
                        .sorted()
                        .toList()
                : Json.texts(join.path("using_columns"));
    }

    /** Notes the links that a WHERE makes. */
    void where(JsonNode condition, NameScope scope, List<JsonNode> ctes) throws SQLException {
        for (JsonNode term : QueryTree.conjuncts(condition)) {
            equality(term, scope::field).ifPresent(pair -> linkBothWays(pair, scope));
            if (Json.is(term, "subquery_type", "ANY") && Json.is(term, "comparison_type", "COMPARE_EQUAL")) {
                in(term.path("child"), term, scope, ctes);
            } else if (Json.is(term, "type", "COMPARE_EQUAL")
                    && Json.is(term.path("right"), "subquery_type", "SCALAR")) {
                in(term.path("left"), term.path("right"), scope, ctes);
            } else if (Json.is(term, "subquery_type", "EXISTS")) {
                exists(term.path("subquery").path("node"), scope, ctes);
            }
        }
    }

    private void in(JsonNode subject, JsonNode term, NameScope scope, List<JsonNode> ctes) throws SQLException {
        List<JsonNode> columns = QueryTree.parts(subject);
        Optional<Relation> subquery = relations.ofSubquery(term, columns.size(), ctes);
        for (int at = 0; subquery.isPresent() && at < columns.size(); at++) {
            Field key = subquery.get().fields().get(at);
            JsonNode compared = columns.get(at);
            Optional<Field> asNumber = scope.field(NumberFilter.withoutCast(compared))
                    .filter(column -> key.isInteger() && column.type().equals("VARCHAR"));
            scope.field(compared).or(() -> asNumber).ifPresent(column -> link(key, column, scope));
            // A scalar subquery must keep all its rows, since a second one is an error.
            if (Json.is(term, "subquery_type", "ANY")) {
                relations
                        .fieldOrKey(compared, scope::field)
                        .ifPresent(value -> link(value, key, NameScope.of(subquery.get())));
            }
        }
    }

    /** Only for a subquery that has a row just if its FROM has one that passes its WHERE. */
    private void exists(JsonNode subquery, NameScope outer, List<JsonNode> ctes) throws SQLException {
        boolean isPlain = Json.is(subquery, "type", "SELECT_NODE")
                && subquery.path("select_list")
                        .valueStream()
                        .allMatch(column -> Json.is(column, "class", "CONSTANT", "STAR", "COLUMN_REF")
                                && column.path("alias").asText().isEmpty()
                                && column.path("replace_list").isEmpty())
                && Stream.of("modifiers", "group_sets", "having", "qualify", "sample")
                        .allMatch(clause -> subquery.path(clause).isEmpty());
        if (!isPlain) {
            return;
        }
        NameScope inner =
                new JoinFinder(relations).scope(subquery.path("from_table"), QueryTree.ctesOf(subquery, ctes));
        for (JsonNode term : QueryTree.conjuncts(subquery.path("where_clause"))) {
            equality(term, column -> inner.lacks(column) ? outer.field(column) : inner.field(column))
                    .filter(pair -> inner.relations().contains(pair.getFirst().relation())
                            != inner.relations().contains(pair.getLast().relation()))
                    .ifPresent(pair -> linkBothWays(pair, outer.and(inner)));
        }
    }

    private Optional<List<Field>> equality(JsonNode term, Function<JsonNode, Optional<Field>> columns)
            throws SQLException {
        if (!Json.is(term, "type", "COMPARE_EQUAL")) {
            return Optional.empty();
        }
        Optional<Field> right = relations.fieldOrKey(term.path("right"), columns);
        Optional<Field> left = right.isEmpty() ? right : relations.fieldOrKey(term.path("left"), columns);
        return left.flatMap(first -> right.map(second -> List.of(first, second)));
    }

    private void linkBothWays(List<Field> pair, NameScope scope) {
        link(pair.getFirst(), pair.getLast(), scope);
        link(pair.getLast(), pair.getFirst(), scope);
    }

    private void link(Field key, Field column, NameScope scope) {
        Relation to = column.relation();
        if (!key.relation().equals(to)
                && column.isColumn()
                && scope.narrowable().contains(to)
                && !to.tables().isEmpty()
                && key.selects(column)) {
            Link link = links.computeIfAbsent(
                    List.of(key.relation(), to),
                    _ -> new Link(key.relation(), to, new ArrayList<>(), new ArrayList<>()));
            link.keys().add(key);
            link.columns().add(column);
        }
    }
}
