package io.spile.jdbc;

import io.spile.duckdb.ExactCells;
import io.spile.jdbc.RowSpool.Row;
import io.spile.sql.engine.Execution;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.DateTimeException;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the rows of a result. While that streams, fetching a row is a step of its execution. Rows can be read
 * ahead, which frees the connection; the execution learns of the end only when the caller has reached it.
 */
final class RowCursor {
    private final ResultSet rows;
    private final ExactCells cells;
    private final Execution execution;
    private final int width;
    private @Nullable RowSpool ahead;
    /** Null where the current row is that of {@link #rows}. */
    private @Nullable Row current;

    private boolean isOnRow;
    private boolean isExhausted;
    private long rowsLeft;
    private @Nullable SQLException failure;

    /** @param maxRows zero for all */
    RowCursor(ResultSet rows, Execution execution, long maxRows) throws SQLException {
        this.rows = rows;
        this.cells = new ExactCells(rows);
        this.execution = execution;
        this.width = rows.getMetaData().getColumnCount();
        this.rowsLeft = maxRows == 0 ? Long.MAX_VALUE : maxRows;
    }

    boolean next() throws SQLException {
        isOnRow = false;
        checkNotFailed();
        try {
            current = ahead == null ? null : ahead.next();
            boolean hasRow = current != null || fetch();
            isOnRow = hasRow && rowsLeft > 0;
            if (isOnRow) {
                rowsLeft--;
            } else if (execution.isOpen()) {
                end(hasRow);
            }
            return isOnRow;
        } catch (SQLException e) {
            throw failed(e);
        }
    }

    /** Takes in all the rows that are left. A failure is kept for {@link #checkNotFailed} and {@link #next}. */
    void readAhead() {
        try {
            if (isOnRow) {
                current = copy();
            }
            RowSpool spool = new RowSpool();
            ahead = spool;
            while (fetch()) {
                spool.add(copy());
            }
        } catch (SQLException e) {
            failure = failed(e);
        }
    }

    boolean hasReadAhead() {
        return ahead != null;
    }

    /** Or a second try would find the end, and take a part of the rows for all. */
    void checkNotFailed() throws SQLException {
        if (failure != null) {
            throw failure;
        }
    }

    @Nullable
    Object value(int column) throws SQLException {
        if (!isOnRow) {
            throw new SQLException("The result is not on a row. Call next first, and see that it gives true", "24000");
        }
        return current == null ? cells.value(column) : current.values()[column];
    }

    /** The value of the current row, or its text where only DuckDB can spell it. */
    @Nullable
    Object spellable(int column) throws SQLException {
        if (!isOnRow || !cells.isSpeltByDuckDb(column)) {
            return value(column);
        }
        return current == null ? rows.getString(column) : current.texts()[column];
    }

    /** The execution goes first: DuckDB waits for a scan that is blocked. */
    void close() throws SQLException {
        try (rows;
                RowSpool _ = ahead) {
            execution.close();
        }
    }

    private boolean fetch() throws SQLException {
        if (!isExhausted) {
            boolean streams = execution.isRunning();
            isExhausted = !(streams ? execution.call(this::advance) : advance());
            if (isExhausted && streams) {
                execution.produced();
            }
        }
        return !isExhausted;
    }

    private boolean advance() throws SQLException {
        try {
            return rows.next();
        } catch (DateTimeException e) {
            // DuckDB's driver makes the objects of nested values as it fetches them.
            throw new SQLDataException(
                    "A list or struct holds a value that Java has no object for, such as 24:00:00. Cast it to VARCHAR or JSON",
                    "22008",
                    e);
        }
    }

    /** To the caller this is the end, so the connection must be free. */
    private void end(boolean hasMore) throws SQLException {
        if (hasMore) {
            close();
        } else {
            execution.succeed();
        }
    }

    private SQLException failed(SQLException reason) {
        failure = reason;
        try {
            close();
        } catch (SQLException also) {
            reason.addSuppressed(also);
        }
        return reason;
    }

    private Row copy() throws SQLException {
        Row row = new Row(new Object[width + 1], new String[width + 1]);
        for (int column = 1; column <= width; column++) {
            row.values()[column] = cells.value(column);
            row.texts()[column] = cells.isSpeltByDuckDb(column) ? rows.getString(column) : null;
        }
        return row;
    }
}
