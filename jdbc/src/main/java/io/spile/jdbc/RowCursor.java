package io.spile.jdbc;

import io.spile.duckdb.ExactCells;
import io.spile.sql.engine.Execution;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the rows of a result. While that streams, fetching a row is a step of its execution. Rows can be read
 * ahead, which frees the connection; the execution learns of the end only when the caller has reached it.
 */
final class RowCursor {
    /** What a value takes in the heap, beside its text. */
    private static final int CELL_BYTES = 64;

    /** Counts columns from 1. The texts are those that only DuckDB can spell. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Row(@Nullable Object[] values, @Nullable String[] texts) {}

    private final ResultSet rows;
    private final ExactCells cells;
    private final Execution execution;
    private final int width;
    private final Queue<Row> ahead = new ArrayDeque<>();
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
            current = ahead.poll();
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

    /** Stops at either limit. A failure is kept for {@link #checkNotFailed} and {@link #next}. */
    void readAhead(long maxRows) {
        long bytesLeft = Runtime.getRuntime().maxMemory() / 4
                - ahead.stream().mapToLong(RowCursor::bytes).sum();
        try {
            if (isOnRow && current == null) {
                current = copy();
            }
            while (ahead.size() < maxRows && bytesLeft > 0 && fetch()) {
                Row row = copy();
                ahead.add(row);
                bytesLeft -= bytes(row);
            }
        } catch (SQLException e) {
            failure = failed(e);
        }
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
        try (rows) {
            execution.close();
        }
    }

    private boolean fetch() throws SQLException {
        if (!isExhausted) {
            boolean streams = execution.isRunning();
            isExhausted = !(streams ? execution.call(rows::next) : rows.next());
            if (isExhausted && streams) {
                execution.produced();
            }
        }
        return !isExhausted;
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

    private static long bytes(Row row) {
        long bytes = 0;
        for (int column = 0; column < row.values().length; column++) {
            Object text = row.texts()[column] == null ? row.values()[column] : row.texts()[column];
            bytes += CELL_BYTES + (text instanceof String string ? 2L * string.length() : 0);
        }
        return bytes;
    }
}
