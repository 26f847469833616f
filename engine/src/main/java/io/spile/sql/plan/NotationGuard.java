package io.spile.sql.plan;

import com.fasterxml.jackson.databind.JsonNode;
import io.spile.duckdb.PlannedScan;
import io.spile.spi.scan.Notation;
import io.spile.sql.plan.Relation.Field;
import io.spile.sql.script.SqlStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Refuses a query that mistakes one {@link Notation} for another. DuckDB would run it, and give wrong figures. */
final class NotationGuard {
    static final String CONVERSION = "sap_convert_currency";

    private final Relations relations;
    private final boolean hasBothZeros;

    private NotationGuard(Relations relations, boolean hasBothZeros) {
        this.relations = relations;
        this.hasBothZeros = hasBothZeros;
    }

    static void check(SqlStatement statement, List<PlannedScan> tables, DryRuns dryRuns) throws SQLException {
        Set<Notation> present = tables.stream()
                .map(PlannedScan::source)
                .flatMap(source -> IntStream.range(0, source.columns().size()).mapToObj(source::notation))
                .collect(Collectors.toSet());
        boolean hasBothZeros =
                present.containsAll(List.of(Notation.WITH_LEADING_ZEROS, Notation.WITHOUT_LEADING_ZEROS));
        if (hasBothZeros || (present.contains(Notation.STORED_AMOUNT) && statement.calls(CONVERSION))) {
            QueryTree tree = QueryTree.of(statement, dryRuns);
            NotationGuard guard = new NotationGuard(new Relations(tree, dryRuns), hasBothZeros);
            for (QueryTree.Select select : tree.selects()) {
                guard.visit(select.node(), _ -> Optional.empty(), select.ctes());
            }
        }
    }

    /** @param columns gives the field that an expression is, if it is just a column */
    private void visit(JsonNode node, Function<JsonNode, Optional<Field>> columns, List<JsonNode> ctes)
            throws SQLException {
        Function<JsonNode, Optional<Field>> within = columns;
        if (Json.is(node, "type", "SELECT_NODE")) {
            NameScope scope = scope(node.path("from_table"), ctes);
            within = column -> scope.lacks(column) ? columns.apply(column) : scope.field(column);
        } else if (Json.is(node, "type", "JOIN")) {
            NameScope left = scope(node.path("left"), ctes);
            NameScope right = scope(node.path("right"), ctes);
            for (String name : JoinFinder.sharedNames(node, left, right)) {
                compare(left.field(name), right.field(name));
            }
            within = left.and(right)::field;
        } else if (Json.is(node, "type", "CONJUNCTION_OR")) {
            // Its other branch may see to the zeros.
            return;
        } else if (Json.is(node, "class", "COMPARISON")) {
            compareParts(node.path("left"), node.path("right"), columns, ctes);
        } else if (Json.is(node, "subquery_type", "ANY")) {
            compareParts(node.path("child"), node, columns, ctes);
        } else if (node.path("function_name").asText().equalsIgnoreCase(CONVERSION)) {
            convert(QueryTree.arguments(node), columns);
        }
        for (JsonNode child : node) {
            // The tree lists the queries of WITH by themselves, each with the clauses that it sees.
            if (child.isContainerNode() && !child.equals(node.path("cte_map"))) {
                visit(child, within, node.has("subquery") ? QueryTree.ctesOf(child.path("node"), ctes) : ctes);
            }
        }
    }

    private NameScope scope(JsonNode from, List<JsonNode> ctes) throws SQLException {
        return new JoinFinder(relations).scope(from, ctes);
    }

    /** @param right may be a subquery */
    private void compareParts(
            JsonNode left, JsonNode right, Function<JsonNode, Optional<Field>> columns, List<JsonNode> ctes)
            throws SQLException {
        List<Optional<Field>> own = QueryTree.parts(left).stream().map(columns).toList();
        List<Optional<Field>> others = right.has("subquery_type")
                ? relations.ofSubquery(right, own.size(), ctes).stream()
                        .flatMap(subquery -> subquery.fields().stream())
                        .map(Optional::of)
                        .toList()
                : QueryTree.parts(right).stream().map(columns).toList();
        for (int at = 0; at < Math.min(own.size(), others.size()); at++) {
            compare(own.get(at), others.get(at));
        }
    }

    /** Only the few values that are no numbers would find their partners. */
    private void compare(Optional<Field> left, Optional<Field> right) throws SQLException {
        if (!hasBothZeros || left.isEmpty() || right.isEmpty()) {
            return;
        }
        Set<Notation> ofLeft = relations.notations(left.get());
        Set<Notation> ofRight = relations.notations(right.get());
        if (differInZeros(ofLeft, ofRight) || differInZeros(ofRight, ofLeft)) {
            throw new SQLException(
                    "%s is compared with its leading zeros on one side, while sap_display_table leaves them out on the other, so rows would be missed. Read both tables with one function, or put sap_alpha_out(...) around the side that has the zeros"
                            .formatted(left.get().name()));
        }
    }

    private static boolean differInZeros(Set<Notation> with, Set<Notation> without) {
        return with.contains(Notation.WITH_LEADING_ZEROS) && without.contains(Notation.WITHOUT_LEADING_ZEROS);
    }

    private void convert(List<JsonNode> arguments, Function<JsonNode, Optional<Field>> columns) throws SQLException {
        // Whoever multiplies by more than a sign may have moved the decimal point on purpose.
        if (arguments.isEmpty() || scales(arguments.getFirst())) {
            return;
        }
        for (JsonNode amount : arguments.getFirst().findParents("column_names")) {
            Optional<Field> field = columns.apply(amount);
            if (field.isPresent() && relations.notations(field.get()).contains(Notation.STORED_AMOUNT)) {
                throw new SQLException(
                        "%s needs true amounts, and %s is as SAP stores it, which is wrong for currencies such as JPY and KWD. Read it with sap_display_table, or with amounts = 'actual'"
                                .formatted(CONVERSION, field.get().name()));
            }
        }
    }

    private static boolean scales(JsonNode expression) {
        return (Json.is(expression, "function_name", "*", "/")
                        && QueryTree.arguments(expression).stream().noneMatch(NotationGuard::isSign))
                || expression.valueStream().anyMatch(NotationGuard::scales);
    }

    private static boolean isSign(JsonNode factor) {
        if (Json.is(factor, "class", "CASE")) {
            return isSign(factor.path("else_expr"))
                    && factor.path("case_checks").valueStream().allMatch(check -> isSign(check.path("then_expr")));
        }
        return Json.is(factor, "function_name", "if")
                ? QueryTree.arguments(factor).stream().skip(1).allMatch(NotationGuard::isSign)
                : Json.is(factor.path("literal"), "text", "1", "-1");
    }
}
