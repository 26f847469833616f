package io.spile.sql.engine;

import io.spile.sql.state.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Statements that a function wants run after its own. They cannot run while DuckDB is calling it. */
final class FollowUps {
    private final List<String> statements = new CopyOnWriteArrayList<>();

    void add(List<String> more) {
        statements.addAll(more);
    }

    boolean isEmpty() {
        return statements.isEmpty();
    }

    /** All or none: in the user's transaction, or else in one of their own. */
    void run(Session session) throws SQLException {
        if (statements.isEmpty()) {
            return;
        }
        Connection duckdb = session.duckdb();
        if (session.inTransaction()) {
            runEach(duckdb);
            return;
        }
        Queries.run(duckdb, "BEGIN");
        try {
            runEach(duckdb);
        } catch (SQLException failure) {
            Queries.run(duckdb, "ROLLBACK");
            throw failure;
        }
        Queries.run(duckdb, "COMMIT");
    }

    private void runEach(Connection duckdb) throws SQLException {
        while (!statements.isEmpty()) {
            Queries.run(duckdb, statements.removeFirst());
        }
    }
}
