package io.spile.server.bind;

import static java.util.stream.Collectors.joining;

import io.spile.server.bind.Scope.Output;
import io.spile.server.bind.Scope.Rows;
import io.spile.server.error.PgException;
import io.spile.server.error.SqlState;
import io.spile.server.syntax.Expr;
import io.spile.server.syntax.Query;
import io.spile.server.type.BaseType;
import io.spile.server.type.PgType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Binds what lies around a SELECT: WITH, set operations, VALUES and limits. */
record QueryBinder(Binder binder, Scope scope) {
    /** A column that is a constant of unknown type becomes text. */
    Rows typed(Query query) {
        return known(watched(bind(query)));
    }

    /** For a query in FROM or WITH. */
    Rows asTable(Query query) {
        Rows rows = bind(query);
        rows.columns().forEach(column -> binder.barriers.watchOutput(column.term()));
        return known(rows);
    }

    /** Its columns are computed from the rows that remain, and from no others. */
    Rows outermost(Query query) {
        return known(bind(query));
    }

    /** A condition on such a column may be moved down, with all that computes it. */
    private Rows watched(Rows rows) {
        rows.columns().forEach(column -> binder.watched(column.term()));
        return rows;
    }

    private Rows known(Rows rows) {
        return new Rows(
                rows.sql(),
                rows.columns().stream()
                        .map(column -> new Output(column.name(), binder.casts.known(column.term())))
                        .toList());
    }

    private Rows bind(Query query) {
        QueryBinder inner = this;
        List<String> definitions = new ArrayList<>();
        for (Query.With with : query.with()) {
            String alias = binder.alias();
            Rows rows = inner.definition(with, alias);
            definitions.add(alias + " AS (" + rows.sql() + ")");
            inner = inner.knowing(with, alias, rows);
        }
        Rows body = inner.sorted(query.body(), query.order());
        String with = SelectBinder.list(
                query.with().stream().anyMatch(Query.With::mayRecurse) ? "WITH RECURSIVE " : "WITH ",
                definitions,
                sql -> sql,
                " ");
        String sql = with + body.sql() + inner.count("LIMIT", query.limit()) + inner.count("OFFSET", query.offset());
        binder.count(sql);
        return new Rows(sql, body.columns());
    }

    private QueryBinder knowing(Query.With with, String alias, Rows rows) {
        return new QueryBinder(
                binder,
                scope.withCommonTable(
                        with.alias().name().orElseThrow(),
                        new Rows(
                                alias,
                                FromBinder.renamed(rows.columns(), with.alias().columns()))));
    }

    /** In a recursion the first term sets the types, so DuckDB would round a later numeric to its decimals. */
    private Rows definition(Query.With with, String alias) {
        Query query = with.query();
        if (!with.mayRecurse()
                || !(query.body() instanceof Query.SetOperation union)
                || !union.operator().startsWith("UNION")) {
            return asTable(query);
        }
        if (!query.with().isEmpty()
                || !query.order().isEmpty()
                || query.limit().isPresent()
                || query.offset().isPresent()) {
            throw PgException.unsupported("WITH, ORDER BY or a limit around a recursive query");
        }
        Rows start = typed(new Query(List.of(), union.left(), List.of(), Optional.empty(), Optional.empty()));
        List<PgType> types = start.columns().stream()
                .map(column -> column.term().type())
                .map(type -> type.base() == BaseType.NUMERIC
                        ? type.with(type.digits().widest())
                        : type)
                .toList();
        Rows wide = converted(start, types);
        Rows both = combined(union.operator(), wide, knowing(with, alias, wide).sorted(union.right(), List.of()));
        if (!both.columns().stream()
                .map(column -> column.term().type().inDuckDb())
                .toList()
                .equals(types.stream().map(PgType::inDuckDb).toList())) {
            throw SqlState.DATATYPE_MISMATCH.error(
                    "a recursive query's columns must have their types, and numerics their decimals, in its first term");
        }
        return both;
    }

    private Rows sorted(Query.Body body, List<Query.Sort> order) {
        return switch (body) {
            case Query.Select select -> new SelectBinder(binder, scope, select).bind(order);
            case Query.SetOperation operation ->
                byOutputs(
                        combined(
                                operation.operator(),
                                sorted(operation.left(), List.of()),
                                sorted(operation.right(), List.of())),
                        order);
            case Query.Values values -> byOutputs(values(values), order);
            case Query.Nested nested -> byOutputs(bind(nested.query()).within(binder.alias()), order);
        };
    }

    private static Rows byOutputs(Rows rows, List<Query.Sort> order) {
        Function<Query.Sort, String> key =
                sort -> SelectBinder.outputNumber(sort.key(), rows.columns(), "ORDER BY", String::equals)
                                .or(() -> SelectBinder.outputNumber(
                                        sort.key(), rows.columns(), "ORDER BY", String::equalsIgnoreCase))
                                .orElseThrow(() -> PgException.unsupported(
                                        "sorting this query by anything but the names or numbers of its columns"))
                        + ExprBinder.direction(sort);
        return new Rows(rows.sql() + SelectBinder.list(" ORDER BY ", order, key, ""), rows.columns());
    }

    private Rows combined(String operator, Rows left, Rows right) {
        if (left.columns().size() != right.columns().size()) {
            throw SqlState.SYNTAX_ERROR.error("each " + operator + " query must have the same number of columns");
        }
        List<PgType> types = IntStream.range(0, left.columns().size())
                .mapToObj(i -> binder.casts
                        .unified(
                                List.of(
                                        left.columns().get(i).term(),
                                        right.columns().get(i).term()),
                                operator)
                        .getFirst()
                        .type())
                .toList();
        Stream.of(left, right).forEach(this::watched);
        Rows first = converted(left, types);
        String sql = "(" + first.sql() + ") " + operator + " ("
                + converted(right, types).sql() + ")";
        binder.count(sql);
        return new Rows(sql, first.columns());
    }

    private Rows converted(Rows rows, List<PgType> types) {
        String alias = binder.alias();
        List<Term> plain = rows.as(alias).stream().map(Output::term).toList();
        List<Term> terms = new ArrayList<>();
        List<Output> columns = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            Output column = rows.columns().get(i);
            PgType type = types.get(i);
            boolean isRead = column.term().isUnknown() && !type.isText();
            terms.add(binder.watched(
                    Casts.withDigits(binder.casts.to(isRead ? column.term() : plain.get(i), type), type)));
            columns.add(new Output(column.name(), new Term("", type)));
        }
        boolean isSame = Term.join(terms, ",").equals(Term.join(plain, ","));
        return new Rows(
                isSame
                        ? rows.sql()
                        : "SELECT " + SelectBinder.targets(terms) + " FROM (" + rows.sql() + ") AS " + alias,
                columns);
    }

    private Rows values(Query.Values values) {
        List<List<Term>> rows =
                values.rows().stream().map(new ExprBinder(binder, scope)::bind).toList();
        int width = rows.getFirst().size();
        if (rows.stream().anyMatch(row -> row.size() != width)) {
            throw SqlState.SYNTAX_ERROR.error("VALUES lists must all be the same length");
        }
        Binder.checkWidth(width);
        List<List<Term>> columns = IntStream.range(0, width)
                .mapToObj(i -> binder.casts.unified(
                        rows.stream().map(row -> row.get(i)).toList(), "VALUES"))
                .toList();
        columns.forEach(column -> column.forEach(binder::watched));
        String tuples = IntStream.range(0, rows.size())
                .mapToObj(row -> "("
                        + Term.join(
                                columns.stream().map(column -> column.get(row)).toList(), ", ") + ")")
                .collect(joining(", "));
        return new Rows(
                "SELECT * FROM (VALUES " + tuples + ") AS " + binder.alias()
                        + IntStream.range(0, width).mapToObj(Rows::column).collect(joining(", ", "(", ")")),
                IntStream.range(0, width)
                        .mapToObj(i -> new Output(
                                "column" + (i + 1),
                                new Term("", columns.get(i).getFirst().type())))
                        .toList());
    }

    /** A plain number, where it can be, since only that shortens a read of SAP. */
    private String count(String clause, Optional<Expr> written) {
        if (written.isEmpty()) {
            return "";
        }
        Term given = new ExprBinder(binder, scope).bind(written.get());
        Term count = given.type().category() == 'N'
                ? binder.casts.to(given, BaseType.INT8.type())
                : binder.casts.implicit(given, BaseType.INT8.type(), clause);
        return " " + clause + " "
                + count.constant()
                        .map(text -> String.valueOf(Long.parseLong(text.trim())))
                        .orElse(count.sql());
    }
}
