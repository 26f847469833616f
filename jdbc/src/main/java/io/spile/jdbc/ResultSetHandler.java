package io.spile.jdbc;

import io.spile.sql.engine.Execution;
import java.lang.reflect.Method;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Wrapper;
import java.time.DateTimeException;
import org.jspecify.annotations.Nullable;

/** A result. While it streams, fetching a row is a step of its execution, and its end is that execution's. */
final class ResultSetHandler extends Handler {
    private final ResultSet rows;
    private final Execution execution;
    private final StatementHandler owner;
    private long rowsLeft;
    private @Nullable SQLException failure;

    /** @param maxRows zero for all */
    ResultSetHandler(ResultSet rows, Execution execution, StatementHandler owner, long maxRows) {
        this.rows = rows;
        this.execution = execution;
        this.owner = owner;
        this.rowsLeft = maxRows == 0 ? Long.MAX_VALUE : maxRows;
    }

    boolean isStreaming() {
        return execution.isOpen();
    }

    /** The execution goes first: DuckDB waits for a scan that is blocked. */
    void close() throws SQLException {
        try (rows) {
            execution.close();
        }
    }

    @Override
    Wrapper target() {
        return rows;
    }

    @Override
    @Nullable
    Object handle(Method method, Object[] arguments) throws SQLException {
        return switch (method.getName()) {
            case "next" -> next();
            case "getStatement" -> owner.statement();
            case "close" -> {
                close();
                owner.resultClosed(this);
                yield null;
            }
            default -> read(method, arguments);
        };
    }

    /** SAP and DuckDB know the time 24:00:00. Java's classes do not, and DuckDB's driver makes even its text of them. */
    private @Nullable Object read(Method method, Object[] arguments) throws SQLException {
        try {
            return forward(rows, method, arguments);
        } catch (DateTimeException e) {
            int column = arguments[0] instanceof String label ? rows.findColumn(label) : (Integer) arguments[0];
            ResultSetMetaData columns = rows.getMetaData();
            if (method.getReturnType() == String.class
                    && columns.getColumnTypeName(column).equals("TIME")) {
                return "24:00:00";
            }
            throw new SQLException(
                    columns.getColumnLabel(column)
                            + " holds a value that Java has no object for, such as 24:00:00. Cast it to VARCHAR",
                    "22008",
                    e);
        }
    }

    private boolean next() throws SQLException {
        if (failure != null) {
            // Or a second try would find the end, and take a part of the rows for all.
            throw failure;
        }
        if (rowsLeft > 0) {
            rowsLeft--;
            return fetch();
        }
        // To the caller this is the end, so the connection must be free.
        if (execution.isOpen() && fetch()) {
            close();
        }
        return false;
    }

    private boolean fetch() throws SQLException {
        if (!execution.isOpen()) {
            return rows.next();
        }
        try {
            if (execution.call(rows::next)) {
                return true;
            }
        } catch (SQLException e) {
            failure = e;
            try (rows) {
                throw e;
            }
        }
        execution.succeed();
        return false;
    }
}
