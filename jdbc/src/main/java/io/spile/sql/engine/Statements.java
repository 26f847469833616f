package io.spile.sql.engine;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** Runs the statements that Spile adds to the user's. */
final class Statements {
    private Statements() {}

    /** Prepared, since DuckDB's driver keeps a part of any other statement that fails until the connection closes. */
    static void run(Connection duckdb, String sql) throws SQLException {
        try (PreparedStatement statement = duckdb.prepareStatement(sql)) {
            statement.execute();
        }
    }
}
