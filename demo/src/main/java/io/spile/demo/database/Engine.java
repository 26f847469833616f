package io.spile.demo.database;

import java.sql.DriverManager;
import java.sql.SQLException;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** An in-memory DuckDB, which starts when it is first needed. */
final class Engine implements AutoCloseable {
    interface Work<T> {
        T on(DuckDBConnection connection) throws SQLException;
    }

    private @Nullable DuckDBConnection root;
    private boolean closed;

    /** Each piece of work has a connection of its own, so that they run in parallel. */
    <T> T run(Work<T> work) {
        try (DuckDBConnection connection = connect()) {
            return work.on(connection);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private synchronized DuckDBConnection connect() throws SQLException {
        if (closed) {
            throw new SQLException("it has been shut down");
        }
        if (root == null) {
            // A call gets one thread, as it gets one work process in SAP.
            root = DriverManager.getConnection("jdbc:duckdb:;threads=1").unwrap(DuckDBConnection.class);
        }
        return root.duplicate();
    }

    @Override
    public synchronized void close() {
        closed = true;
        try {
            if (root != null) {
                root.close();
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    static IllegalStateException failure(SQLException cause) {
        return new IllegalStateException("The demo system's database failed: " + cause.getMessage(), cause);
    }
}
