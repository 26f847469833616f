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
    private static final Pattern OUTER_JOIN = Pattern.compile("\"Join Type\": \"(LEFT|RIGHT|FULL|SINGLE)");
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
        List<String> columns = attributes.stream()
                .map(attribute -> SqlText.identifier(attribute.name()))
                .toList();
        String marked = IntStream.range(0, columns.size())
                .mapToObj(at -> "%s(%d, %s)".formatted(Hints.MARK, at, columns.get(at)))
                .collect(joining(" AND ", view + " WHERE ", ""));
        String plan = plan(connection, marked);
        if (OUTER_JOIN.matcher(plan).find()) {
            // Only a condition that no NULL meets gets past such a join.
            plan += plan(
                    connection,
                    columns.stream()
                            .map(column -> " AND " + column + " IS NOT NULL")
                            .collect(joining("", marked, "")));
        }
        // A part that has no rows today is left out of the plan.
        IntStream positions = plan.contains("EMPTY_RESULT")
                ? IntStream.range(0, columns.size())
                : MARK_ON_EXPRESSION.matcher(plan).results().mapToInt(mark -> Integer.parseInt(mark.group(1)));
        return positions.mapToObj(at -> attributes.get(at).name()).collect(toSet());
    }

    private static String plan(Connection connection, String from) throws SQLException {
        return Queries.rows(connection, "EXPLAIN (FORMAT json) SELECT * FROM " + from, row -> row.getString(2))
                .getFirst();
    }
}
