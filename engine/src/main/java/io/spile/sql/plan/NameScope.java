package io.spile.sql.plan;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.spile.sql.plan.Relation.Field;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The columns that a part of a FROM clause shows, and the relations that they come from unchanged.
 *
 * @param unqualified what a name alone may stand for, by that name in lower case. Two fields make it ambiguous, and
 *     none make it a column of USING that is neither side's alone, and hides any other of that name
 * @param narrowable the relations that may lose rows without the others' rows changing in any way but by losing a partner
 * @param isComplete whether all its columns are known, so that a name which is not among them is an outer query's
 */
record NameScope(
        List<Relation> relations, Map<String, List<Field>> unqualified, Set<Relation> narrowable, boolean isComplete) {
    static final NameScope UNKNOWN = new NameScope(List.of(), Map.of(), Set.of(), false);

    static NameScope of(Relation relation) {
        return new NameScope(
                List.of(relation),
                relation.fields().stream().collect(groupingBy(field -> key(field.name()))),
                Set.of(relation),
                true);
    }

    /** Both side by side. */
    NameScope and(NameScope other) {
        Map<String, List<Field>> names = new HashMap<>(unqualified);
        other.unqualified.forEach((name, fields) -> names.merge(
                name, fields, (own, more) -> own.isEmpty() || more.isEmpty() ? List.of() : concat(own, more)));
        return new NameScope(
                concat(relations, other.relations),
                names,
                Set.copyOf(concat(narrowable, other.narrowable)),
                isComplete && other.isComplete);
    }

    /** For a column of USING, which stands for one side's, or for neither's alone. */
    NameScope withColumn(String name, Optional<Field> field) {
        Map<String, List<Field>> names = new HashMap<>(unqualified);
        names.put(key(name), field.stream().toList());
        return new NameScope(relations, names, narrowable, isComplete);
    }

    NameScope fixed() {
        return new NameScope(relations, unqualified, Set.of(), isComplete);
    }

    Optional<Field> field(String name) {
        return only(unqualified.getOrDefault(key(name), List.of())).filter(_ -> isComplete);
    }

    /** The field that an expression is, if it is just a column. */
    Optional<Field> field(JsonNode expression) {
        List<String> path = Json.texts(expression.path("column_names"));
        if (path.size() == 1) {
            return field(path.getFirst());
        }
        return only(relations.stream()
                .filter(relation -> path.size() == 2 && relation.name().equalsIgnoreCase(path.getFirst()))
                .flatMap(relation -> relation.fields().stream())
                .filter(field -> field.name().equalsIgnoreCase(path.getLast()))
                .toList());
    }

    /** Whether a column is certainly none of its own. */
    boolean lacks(JsonNode expression) {
        String first = expression.path("column_names").path(0).asText();
        return isComplete
                && !unqualified.containsKey(key(first))
                && relations.stream().noneMatch(relation -> relation.name().equalsIgnoreCase(first));
    }

    private static Optional<Field> only(List<Field> fields) {
        return fields.size() == 1 ? Optional.of(fields.getFirst()) : Optional.empty();
    }

    private static <T> List<T> concat(Collection<T> first, Collection<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** DuckDB ignores the case of ASCII letters alone. */
    private static String key(String name) {
        return name.chars().allMatch(unit -> unit < 0x80) ? name.toLowerCase(Locale.ROOT) : name;
    }
}
