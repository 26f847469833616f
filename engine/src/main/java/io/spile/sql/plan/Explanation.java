package io.spile.sql.plan;

import static java.util.stream.Collectors.joining;

import io.spile.duckdb.PlannedScan;
import io.spile.duckdb.SqlText;
import io.spile.sql.script.SqlStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;

/** Adds to DuckDB's answer to {@code EXPLAIN} what the SAP tables will be asked, for which its plan has no place. */
final class Explanation {
    private Explanation() {}

    /** Runs the statement, and gives a query for the longer answer that takes the same parameters. */
    static String of(SqlStatement explain, List<PlannedScan> scans, BoundQueries queries) throws SQLException {
        StringJoiner rows = new StringJoiner(", ", "VALUES ", "");
        try (ResultSet plans = queries.query(explain.text())) {
            while (plans.next()) {
                rows.add(row(plans.getString(1), plans.getString(2)));
            }
        }
        rows.add(row(
                "sap_requests",
                scans.stream().flatMap(scan -> scan.explanation().stream()).collect(joining("", "\n", ""))));
        return "SELECT explain_key, explain_value FROM (%s) AS plans(explain_key, explain_value), (%s)"
                .formatted(rows, ParameterValues.rowOf(explain));
    }

    private static String row(String key, String value) {
        return "(" + SqlText.literal(key) + ", " + SqlText.literal(value) + ")";
    }
}
