package io.spile.jdbc;

import io.spile.spi.Declaration;
import io.spile.sql.Features;
import io.spile.sql.catalogue.Catalogue;
import io.spile.sql.catalogue.Feature;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;

/** A connection for tests. */
public record Sql(SpileConnection connection) implements AutoCloseable {
    /** A new database in memory, with every feature and these declarations too. */
    public static Sql open(Declaration... more) throws SQLException {
        return open("", more);
    }

    /** @param url what follows {@code jdbc:spile:} */
    public static Sql open(String url, Declaration... more) throws SQLException {
        Catalogue catalogue = Features.ALL.with(Feature.of("spile", "Tests", more));
        return new Sql(new SpileDriver(() -> catalogue).connect("jdbc:spile:" + url, new Properties()));
    }

    /** Reads any rows to their end. */
    public void run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                rows(statement.getResultSet());
            }
        }
    }

    /** Creates or replaces a {@code sap_rfc} secret. */
    public void secret(String name, Map<String, String> logon) throws SQLException {
        run(logon.entrySet().stream()
                .map(field -> field.getKey() + " '" + field.getValue() + "'")
                .collect(Collectors.joining(", ", "CREATE OR REPLACE SECRET " + name + " (TYPE sap_rfc, ", ")")));
    }

    /** Each row as text, with {@code |} between its values. */
    public List<String> rows(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return rows(statement.executeQuery(sql));
        }
    }

    /** The only row. */
    public String row(String sql) throws SQLException {
        List<String> rows = rows(sql);
        if (rows.size() != 1) {
            throw new AssertionError("Expected one row of " + sql + ", but got " + rows);
        }
        return rows.getFirst();
    }

    /** Reads and closes a result: the named columns, or all. */
    public static List<String> rows(ResultSet result, String... columns) throws SQLException {
        try (result) {
            List<String> rows = new ArrayList<>();
            int count =
                    columns.length > 0 ? columns.length : result.getMetaData().getColumnCount();
            while (result.next()) {
                List<String> values = new ArrayList<>();
                for (int i = 0; i < count; i++) {
                    values.add(columns.length > 0 ? result.getString(columns[i]) : result.getString(i + 1));
                }
                rows.add(String.join("|", values));
            }
            return rows;
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
