package io.spile.sql.state;

import io.spile.duckdb.SqlText;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * A table of the schema {@value #SCHEMA}. That is never created in a transaction of the user's, since two transactions
 * cannot both create one.
 */
public record LogTable(String database, String name) {
    public static final String SCHEMA = "spile_log";

    public boolean exists(Connection connection) throws SQLException {
        return Queries.hasTable(connection, database, SCHEMA, name);
    }

    /** @param side a connection that commits each statement */
    public void create(Connection side, String columns) throws SQLException {
        synchronized (LogTable.class) {
            Queries.update(side, "CREATE SCHEMA IF NOT EXISTS " + SqlText.identifier(database) + "." + SCHEMA);
            Queries.update(side, "CREATE TABLE IF NOT EXISTS " + sql() + " (" + columns + ")");
        }
    }

    public String sql() {
        return SqlText.identifier(database) + "." + SCHEMA + "." + name;
    }
}
