package io.spile.jdbc;

import io.spile.sql.engine.Work;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The updates of a batch. As with DuckDB's driver, in auto-commit mode they take effect together or not at all. */
final class UpdateBatch {
    private final JdbcConnection connection;
    private final List<Work<Long>> updates = new ArrayList<>();

    UpdateBatch(JdbcConnection connection) {
        this.connection = connection;
    }

    void add(Work<Long> update) {
        updates.add(update);
    }

    void clear() {
        updates.clear();
    }

    long[] execute() throws SQLException {
        boolean ownTransaction =
                connection.getAutoCommit() && !connection.session().inTransaction();
        long[] counts = new long[updates.size()];
        int done = 0;
        try {
            if (ownTransaction) {
                connection.setAutoCommit(false);
            }
            for (; done < counts.length; done++) {
                counts[done] = updates.get(done).run();
            }
            if (ownTransaction) {
                connection.commit();
            }
            return counts;
        } catch (SQLException failure) {
            if (ownTransaction) {
                connection.rollback();
            }
            throw new BatchUpdateException(
                    failure.getMessage(),
                    failure.getSQLState(),
                    failure.getErrorCode(),
                    Arrays.copyOf(counts, done),
                    failure);
        } finally {
            clear();
            if (ownTransaction) {
                connection.session().autoCommit(true);
            }
        }
    }
}
