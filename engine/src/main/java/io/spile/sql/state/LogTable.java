package io.spile.sql.state;

import io.spile.duckdb.SqlText;
import io.spile.spi.scan.SourceException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * A table of the schema {@value #SCHEMA}. That is never created in a transaction of the user's, since two transactions
 * cannot both create one.
 */
public record LogTable(String database, String name) {
    public static final String SCHEMA = "spile_log";

    /** The tables of a name in all open databases. One in another format is an error. */
    public static List<LogTable> all(Connection side, String name, int version) throws SQLException {
        List<LogTable> tables = Queries.rows(
                side,
                "SELECT database_name FROM system.main.duckdb_tables() WHERE schema_name = ? AND table_name = ?",
                row -> new LogTable(row.getString(1), name),
                SCHEMA,
                name);
        for (LogTable table : tables) {
            for (int found :
                    Queries.rows(side, "SELECT DISTINCT format_version FROM " + table.sql(), row -> row.getInt(1))) {
                if (found != version) {
                    throw new SourceException(table.sql() + " has the format " + found
                            + ", which a later release of Spile wrote. Use that release");
                }
            }
        }
        return tables;
    }

    public boolean isWritable(Connection connection) throws SQLException {
        String sql = "FROM system.main.duckdb_databases() WHERE database_name = ? AND NOT readonly";
        return !Queries.rows(connection, sql, _ -> true, database).isEmpty();
    }

    public boolean isInFile(Connection connection) throws SQLException {
        String sql =
                "FROM system.main.duckdb_databases() WHERE database_name = ? AND NOT starts_with(path, ':memory:')";
        return !Queries.rows(connection, sql, _ -> true, database).isEmpty();
    }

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
