package io.spile.sql.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spile.sql.plan.Relation.Field;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The expressions with which people bring a key into SAP's form, such as {@code lpad(doc::VARCHAR, 10, '0')}. */
final class KeyExpression {
    /**
     * Each gives the same for the same, since a tap works it out a second time. And each gives NULL for NULL, since no tap
     * sees the rows that an outer join makes up.
     */
    private static final Set<String> FUNCTIONS = Set.of(
            "||",
            "left",
            "lower",
            "lpad",
            "ltrim",
            "replace",
            "right",
            "rtrim",
            "sap_alpha_in",
            "strptime",
            "substr",
            "substring",
            "trim",
            "upper",
            "year");

    private KeyExpression() {}

    /** The one relation whose columns it uses, if it is such an expression. */
    static Optional<Relation> relationOf(JsonNode expression, Function<JsonNode, Optional<Field>> columns) {
        List<Optional<Relation>> owners = expression.findParents("column_names").stream()
                .map(column -> columns.apply(column).map(Field::relation))
                .distinct()
                .toList();
        return owners.size() == 1 && isAllowed(expression) ? owners.getFirst() : Optional.empty();
    }

    /** For a query of that relation alone, which may have another name there. */
    static JsonNode unqualified(JsonNode expression) {
        JsonNode copy = expression.deepCopy();
        for (JsonNode column : copy.findParents("column_names")) {
            String name = Json.texts(column.path("column_names")).getLast();
            ((ObjectNode) column).putArray("column_names").add(name);
        }
        return copy;
    }

    private static boolean isAllowed(JsonNode expression) {
        return switch (expression.path("class").asText()) {
            case "COLUMN_REF", "CONSTANT" -> true;
            case "CAST" -> isAllowed(expression.path("child"));
            case "FUNCTION" ->
                FUNCTIONS.contains(expression.path("function_name").asText().toLowerCase(Locale.ROOT))
                        && Json.is(expression, "schema", "", "main")
                        && QueryTree.arguments(expression).stream().allMatch(KeyExpression::isAllowed);
            default -> false;
        };
    }
}
