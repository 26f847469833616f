package io.spile.sql.engine;

import java.sql.ResultSet;
import java.sql.SQLException;

/** Hands SQL to DuckDB on behalf of a JDBC statement, with that statement's parameters. */
public interface Dispatch {
    /** Runs SQL whose outcome is the caller's to see, and tells whether that is rows. */
    boolean execute(String sql) throws SQLException;

    /** Runs a query whose rows are not for the caller. */
    ResultSet query(String sql) throws SQLException;

    /** Whether the caller would like rows as they are read, on a connection that does not stream all its results. */
    default boolean prefersStreaming() {
        return false;
    }

    /** Whether the caller gets all the rows of {@link #execute}. */
    default boolean keepsRows() {
        return true;
    }
}
