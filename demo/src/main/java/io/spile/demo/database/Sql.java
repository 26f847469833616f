package io.spile.demo.database;

import static java.util.stream.Collectors.joining;

import io.spile.demo.database.Condition.And;
import io.spile.demo.database.Condition.Comparison;
import io.spile.demo.database.Condition.IsNull;
import io.spile.demo.database.Condition.Like;
import io.spile.demo.database.Condition.Not;
import io.spile.demo.database.Condition.Or;
import io.spile.demo.dictionary.TableField;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes DuckDB's SQL. Every name and every caller's text is quoted here. */
final class Sql {
    private Sql() {}

    static String name(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    static String text(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    static String names(List<TableField> fields) {
        return list(fields, field -> name(field.name()));
    }

    static <T> String list(List<T> items, Function<T, String> sql) {
        return items.stream().map(sql).collect(joining(", "));
    }

    static String of(Condition condition) {
        return switch (condition) {
            case And(List<Condition> terms) -> terms.isEmpty() ? "true" : joined(terms, " AND ");
            case Or(List<Condition> terms) -> anyOf(terms);
            case Not(Condition term) -> "(NOT " + of(term) + ")";
            case IsNull(TableField field) -> "(" + name(field.name()) + " IS NULL)";
            case Comparison(TableField field, Operator operator, String value) ->
                "(%s %s %s)"
                        .formatted(
                                Storage.comparable(field, name(field.name())),
                                operator.symbol(),
                                Storage.comparable(field, Storage.literal(field, value)));
            case Like(TableField field, String pattern, String escape) ->
                "(%s LIKE %s%s)"
                        .formatted(
                                name(field.name()), text(pattern), escape.isEmpty() ? "" : " ESCAPE " + text(escape));
        };
    }

    /** DuckDB looks a value up in a list, but tries the parts of an OR one by one. */
    private static String anyOf(List<Condition> terms) {
        if (terms.isEmpty()) {
            return "false";
        }
        if (terms.getFirst() instanceof Comparison first) {
            TableField field = first.field();
            List<String> values = terms.stream()
                    .flatMap(term -> term instanceof Comparison each
                                    && each.operator() == Operator.EQ
                                    && each.field().equals(field)
                            ? Stream.of(each.value())
                            : Stream.empty())
                    .toList();
            if (values.size() == terms.size()) {
                return "(%s IN (%s))"
                        .formatted(
                                Storage.comparable(field, name(field.name())),
                                list(values, value -> Storage.comparable(field, Storage.literal(field, value))));
            }
        }
        return joined(terms, " OR ");
    }

    private static String joined(List<Condition> terms, String connective) {
        return terms.stream().map(Sql::of).collect(joining(connective, "(", ")"));
    }
}
