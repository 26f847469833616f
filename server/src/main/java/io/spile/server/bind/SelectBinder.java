package io.spile.server.bind;

import static java.util.stream.Collectors.joining;

import io.spile.server.bind.Scope.Output;
import io.spile.server.bind.Scope.Rows;
import io.spile.server.catalog.Relation;
import io.spile.server.error.SqlState;
import io.spile.server.syntax.Expr;
import io.spile.server.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Binds one SELECT with its ORDER BY. DuckDB checks that what is not grouped is aggregated. */
final class SelectBinder {
    private final Query.Select select;
    private final FromBinder.Bound from;
    private final ExprBinder expressions;
    private final List<Output> outputs = new ArrayList<>();

    SelectBinder(Binder binder, Scope outer, Query.Select select) {
        this.select = select;
        this.from = new FromBinder(binder, outer).bind(select.from());
        this.expressions = new ExprBinder(binder, outer.inner(from.sources(), from.columns(), select.windows()));
    }

    Rows bind(List<Query.Sort> order) {
        for (Query.Target target : select.targets()) {
            if (target.value() instanceof Expr.AllColumns all) {
                outputs.addAll(expressions.scope().expand(all));
            } else {
                outputs.add(new Output(Labels.of(target), expressions.bind(target.value())));
            }
            Binder.checkWidth(outputs.size());
        }
        List<Term> where = select.where().stream()
                .flatMap(SelectBinder::conjuncts)
                .map(each -> condition(each, "WHERE"))
                .toList();
        String head = (select.isDistinct() ? "SELECT DISTINCT " : "SELECT ")
                + list("ON (", select.distinctOn(), key -> key(key, "DISTINCT ON"), ") ")
                + targets(outputs.stream().map(Output::term).toList());
        String tail = list(" GROUP BY ", select.groups(), this::group, "")
                + select.having()
                        .map(each -> " HAVING " + condition(each, "HAVING").sql())
                        .orElse("")
                + list(" ORDER BY ", order, this::sort, "");
        return new Rows(head + fromAndWhere(where, head + tail) + tail, outputs);
    }

    /** @param rest the other clauses */
    private String fromAndWhere(List<Term> where, String rest) {
        List<String> conditions = new ArrayList<>(where.stream().map(Term::sql).toList());
        String whole = rest + from.sql() + conditions;
        String tables = from.sql();
        for (Map.Entry<String, Relation> each : from.relations().entrySet()) {
            tables = expressions.binder().barriers.filled(tables, each.getKey(), where);
            each.getValue().checkOfTypes(each.getKey(), whole).ifPresent(conditions::add);
        }
        return (from.sources().isEmpty() ? "" : " FROM " + tables)
                + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
    }

    private static Stream<Expr> conjuncts(Expr condition) {
        return condition instanceof Expr.Junction(String connective, List<Expr> terms) && connective.equals("AND")
                ? terms.stream().flatMap(SelectBinder::conjuncts)
                : Stream.of(condition);
    }

    /** DuckDB takes no query without a column. */
    static String targets(List<Term> terms) {
        return terms.isEmpty()
                ? "NULL AS c1"
                : IntStream.range(0, terms.size())
                        .mapToObj(i -> terms.get(i).sql() + " AS " + Rows.column(i))
                        .collect(joining(", "));
    }

    static <T> String list(String before, List<T> items, Function<T, String> sql, String after) {
        return items.isEmpty() ? "" : items.stream().map(sql).collect(joining(", ", before, after));
    }

    /** From 1, if the expression is the number or the name of an output. */
    static Optional<Integer> outputNumber(
            Expr key, List<Output> outputs, String clause, BiPredicate<String, String> same) {
        if (key instanceof Expr.Numeral(String text)) {
            if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < 1 || Integer.parseInt(text) > outputs.size()) {
                throw SqlState.INVALID_COLUMN_REFERENCE.error(clause + " position " + text + " is not in select list");
            }
            return Optional.of(Integer.parseInt(text));
        }
        return key instanceof Expr.ColumnName(List<String> parts, int position) && parts.size() == 1
                ? Scope.only(outputs, parts.getFirst(), same, position).map(output -> outputs.indexOf(output) + 1)
                : Optional.empty();
    }

    private Term condition(Expr condition, String clause) {
        return expressions.binder().watched(expressions.condition(condition, clause));
    }

    private String sort(Query.Sort sort) {
        String key = key(sort.key(), "ORDER BY");
        if (select.isDistinct() && select.distinctOn().isEmpty() && !key.matches("\\d+")) {
            throw SqlState.INVALID_COLUMN_REFERENCE.error(
                    "for SELECT DISTINCT, ORDER BY expressions must appear in select list");
        }
        return key + ExprBinder.direction(sort);
    }

    private String group(Query.Group group) {
        return switch (group) {
            case Query.GroupSets sets ->
                sets.parts().stream().map(this::group).collect(joining(", ", sets.kind() + " (", ")"));
            case Query.GroupKey(Expr key) -> groupKey(key);
        };
    }

    /** Here an input column comes before an output of the same name. */
    private String groupKey(Expr key) {
        if (!(key instanceof Expr.ColumnName name) || !isInput(name, String::equalsIgnoreCase)) {
            return key(key, "GROUP BY");
        }
        String input = bound(key);
        if (!isInput(name, String::equals) && !input.equals(key(key, "GROUP BY"))) {
            throw Scope.differsInCase(name);
        }
        return input;
    }

    private String key(Expr key, String clause) {
        return outputNumber(key, outputs, clause, String::equals)
                .map(String::valueOf)
                .orElseGet(() -> bound(key));
    }

    private boolean isInput(Expr.ColumnName name, BiPredicate<String, String> same) {
        return from.columns().stream()
                .anyMatch(column -> same.test(column.name(), name.parts().getLast()));
    }

    private String bound(Expr key) {
        String sql = expressions.bind(key).sql();
        int index = outputs.stream().map(output -> output.term().sql()).toList().indexOf(sql);
        return index < 0 ? sql : String.valueOf(index + 1);
    }
}
