package io.spile.server.catalog;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.spile.duckdb.Hints;
import io.spile.duckdb.SqlText;
import io.spile.sql.state.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What DuckDB's plan tells of a view, whatever other views and macros that is made of. */
final class ViewPlans {
    private static final Pattern OPERATOR = Pattern.compile("\"name\": \"(\\w+)");
    private static final Pattern MARK_ON_EXPRESSION = Pattern.compile(Hints.MARK + "\\((\\d+), [^()]*+\\(");

    private ViewPlans() {}

    /** One that only computes columns from a single table does not. */
    static boolean hidesRows(Connection connection, String view) throws SQLException {
        String plan = plan(connection, view);
        return plan.contains("Filters\":")
                || OPERATOR.matcher(plan)
                                .results()
                                .filter(operator -> !operator.group(1).equals("PROJECTION"))
                                .count()
                        != 1;
    }

    /** The attributes whose expressions DuckDB takes down into the view, together with a condition on them. */
    static Set<String> computed(Connection connection, String view, List<Attribute> attributes) throws SQLException {
        String marks = IntStream.range(0, attributes.size())
                .mapToObj(at -> "%s(%d, %s)"
                        .formatted(
                                Hints.MARK,
                                at,
                                SqlText.identifier(attributes.get(at).name())))
                .collect(joining(" AND "));
        return MARK_ON_EXPRESSION
                .matcher(plan(connection, view + " WHERE " + marks))
                .results()
                .map(mark -> attributes.get(Integer.parseInt(mark.group(1))).name())
                .collect(toSet());
    }

    private static String plan(Connection connection, String from) throws SQLException {
        return Queries.rows(connection, "EXPLAIN (FORMAT json) SELECT * FROM " + from, row -> row.getString(2))
                .getFirst();
    }
}
