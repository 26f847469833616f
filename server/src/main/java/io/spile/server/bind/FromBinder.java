package io.spile.server.bind;

import io.spile.server.bind.Scope.Output;
import io.spile.server.bind.Scope.Rows;
import io.spile.server.bind.Scope.Source;
import io.spile.server.catalog.Relation;
import io.spile.server.catalog.SystemTableFunction;
import io.spile.server.error.SqlState;
import io.spile.server.syntax.Query;
import io.spile.server.type.BaseType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Binds a FROM clause. Only what the catalogue has can be named in it. */
record FromBinder(Binder binder, Scope outer) {
    /** @param relations the published ones in it, by their aliases */
    record Bound(String sql, List<Source> sources, List<Output> columns, Map<String, Relation> relations) {
        static final Bound NOTHING = new Bound("", List.of(), List.of(), Map.of());

        Bound and(Bound other, String separator) {
            Map<String, Relation> both = new LinkedHashMap<>(relations);
            both.putAll(other.relations());
            return new Bound(
                    sources.isEmpty() ? other.sql() : sql + separator + other.sql(),
                    Stream.concat(sources.stream(), other.sources().stream()).toList(),
                    Stream.concat(columns.stream(), other.columns().stream()).toList(),
                    both);
        }

        Bound with(String otherSql, List<Output> otherColumns) {
            return new Bound(otherSql, sources, otherColumns, relations);
        }
    }

    Bound bind(List<Query.From> items) {
        Bound all = Bound.NOTHING;
        for (Query.From item : items) {
            all = all.and(bind(item, all), ", ");
        }
        return all;
    }

    static List<Output> renamed(List<Output> columns, List<String> names) {
        if (names.size() > columns.size()) {
            throw SqlState.INVALID_COLUMN_REFERENCE.error(
                    "a table has " + columns.size() + " columns available but " + names.size() + " columns specified");
        }
        return IntStream.range(0, columns.size())
                .mapToObj(i -> i < names.size()
                        ? new Output(names.get(i), columns.get(i).term())
                        : columns.get(i))
                .toList();
    }

    /** @param before what a lateral item may refer to */
    private Bound bind(Query.From item, Bound before) {
        return switch (item) {
            case Query.Named named -> named(named);
            case Query.Derived derived -> {
                Rows rows =
                        new QueryBinder(binder, derived.isLateral() ? seeing(before) : outer).asTable(derived.query());
                yield of(new Rows("(" + rows.sql() + ")", rows.columns()), derived.alias(), "");
            }
            case Query.FunctionRows function -> function(function, seeing(before));
            case Query.Join join -> join(join, before);
        };
    }

    private Scope seeing(Bound from) {
        return outer.inner(from.sources(), from.columns(), Map.of());
    }

    private Bound named(Query.Named named) {
        List<String> name = named.name();
        Optional<Rows> common = name.size() == 1 ? outer.commonTable(name.getFirst()) : Optional.empty();
        if (common.isPresent()) {
            return of(common.get(), named.alias(), name.getFirst());
        }
        Environment environment = binder.environment;
        boolean isHere = name.size() < 3 || (name.size() == 3 && name.getFirst().equals(environment.database()));
        Relation relation = environment
                .catalog()
                .find(name, environment.searchPath())
                .filter(_ -> isHere)
                .orElseThrow(() -> SqlState.UNDEFINED_TABLE.errorAt(
                        named.position(), "relation \"" + String.join(".", name) + "\" does not exist"));
        String alias = binder.alias();
        List<Output> columns = renamed(
                relation.attributes().stream()
                        .map(attribute ->
                                new Output(attribute.name(), new Term(attribute.valueIn(alias), attribute.type())))
                        .toList(),
                named.alias().columns());
        Source source = new Source(
                Optional.of(relation.schema()).filter(_ -> named.alias().name().isEmpty()),
                named.alias().name().orElse(relation.name()),
                columns);
        return relation.isSystem()
                ? new Bound(
                        SystemTableFunction.call(relation, environment.database()) + " AS " + alias,
                        List.of(source),
                        columns,
                        Map.of())
                : new Bound(
                        binder.barriers.around(relation, alias) + " AS " + alias,
                        List.of(source),
                        columns,
                        Map.of(alias, relation));
    }

    private Bound of(Rows rows, Query.Alias written, String otherwise) {
        String alias = binder.alias();
        List<Output> columns = renamed(rows.as(alias), written.columns());
        for (int i = 0; i < columns.size(); i++) {
            binder.barriers.passOn(rows.columns().get(i).term(), columns.get(i).term());
        }
        return new Bound(
                rows.sql() + " AS " + alias,
                List.of(new Source(Optional.empty(), written.name().orElse(otherwise), columns)),
                columns,
                Map.of());
    }

    private Bound function(Query.FunctionRows function, Scope scope) {
        CallBinder.SetOfRows set = new CallBinder(new ExprBinder(binder, scope)).rows(function.call());
        binder.watched(new Term(set.list(), set.type()));
        String name = function.call().name().getLast();
        List<Output> columns = new ArrayList<>(List.of(new Output(
                name.equals("pg_get_keywords")
                        ? "word"
                        : function.alias().name().orElse(name),
                new Term("", set.type()))));
        // A series of numbers is not made into a list, and so may have any length.
        boolean isSeries = name.equals("generate_series") && set.type().isInteger() && !function.hasOrdinality();
        String query = isSeries
                ? "SELECT " + Term.cast("series.n", set.type()).sql() + " AS c1 FROM generate_series("
                        + Term.join(set.arguments(), ", ") + ") AS series(n)"
                : "SELECT unnest(" + set.list() + ") AS c1";
        if (function.hasOrdinality()) {
            query += ", unnest(range(1, len(" + set.list() + ") + 1)) AS c2";
            columns.add(new Output("ordinality", new Term("", BaseType.INT8.type())));
        }
        return of(new Rows("(" + query + ")", columns), function.alias(), name);
    }

    private Bound join(Query.Join join, Bound before) {
        Bound left = bind(join.left(), before);
        Bound right = bind(join.right(), before.and(left, ""));
        Bound both = left.and(
                join.right() instanceof Query.Join ? right.with("(" + right.sql() + ")", right.columns()) : right,
                " " + join.kind() + " JOIN ");
        if (join.kind() == Query.JoinKind.CROSS) {
            return both;
        } else if (join.on().isPresent()) {
            Term condition = binder.watched(
                    new ExprBinder(binder, seeing(both)).condition(join.on().get(), "JOIN/ON"));
            return both.with(both.sql() + " ON " + condition.sql(), both.columns());
        }
        List<String> shared = join.isNatural()
                ? left.columns().stream()
                        .map(Output::name)
                        .filter(right.columns().stream().map(Output::name).toList()::contains)
                        .toList()
                : join.using();
        List<Output> merged = new ArrayList<>();
        List<Output> others = new ArrayList<>(both.columns());
        StringJoiner condition = new StringJoiner(" AND ").setEmptyValue("true");
        for (String name : shared) {
            Output one = usedColumn(left, name);
            Output other = usedColumn(right, name);
            others.removeAll(List.of(one, other));
            condition.add(binder.watched(new Comparisons(binder.casts).of(one.term(), "=", other.term()))
                    .sql());
            merged.add(new Output(
                    one.name(),
                    merged(join.kind(), binder.casts.unified(List.of(one.term(), other.term()), "JOIN/USING"))));
        }
        merged.addAll(others);
        return both.with(both.sql() + " ON (" + condition + ")", merged);
    }

    private static Term merged(Query.JoinKind kind, List<Term> sides) {
        return switch (kind) {
            case FULL ->
                new Term(
                        "coalesce(" + Term.join(sides, ", ") + ")",
                        sides.getFirst().type());
            case RIGHT -> sides.getLast();
            default -> sides.getFirst();
        };
    }

    private static Output usedColumn(Bound side, String name) {
        return Scope.only(side.columns(), name, String::equals, 0)
                .or(() -> Scope.only(side.columns(), name, String::equalsIgnoreCase, 0))
                .orElseThrow(() -> SqlState.UNDEFINED_COLUMN.error(
                        "column \"" + name + "\" specified in USING clause does not exist on both sides"));
    }
}
