package io.spile.jdbc;

import io.spile.sql.engine.Execution;
import java.io.Reader;
import java.lang.reflect.Method;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Wrapper;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A result, whose getters give a value as it is or fail. */
final class ResultSetHandler extends Handler {
    /** They ask for an encoding that would lose characters. */
    private static final Set<String> NOT_SUPPORTED = Set.of("getAsciiStream", "getUnicodeStream");

    private static final Map<Class<?>, Object> ZEROS = Map.of(
            boolean.class,
            false,
            byte.class,
            (byte) 0,
            short.class,
            (short) 0,
            int.class,
            0,
            long.class,
            0L,
            float.class,
            0f,
            double.class,
            0d);

    private final ResultSet rows;
    private final RowCursor cursor;
    private final Execution execution;
    private final StatementHandler owner;
    private final boolean streams;
    private final List<String> labels = new ArrayList<>();
    private final Map<String, Integer> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private boolean wasNull;
    private volatile boolean closed;

    /** @param maxRows zero for all */
    ResultSetHandler(ResultSet rows, Execution execution, StatementHandler owner, long maxRows) throws SQLException {
        this.rows = rows;
        this.cursor = new RowCursor(rows, execution, maxRows);
        this.execution = execution;
        this.owner = owner;
        this.streams = execution.isRunning();
        ResultSetMetaData metaData = rows.getMetaData();
        for (int column = 1; column <= metaData.getColumnCount(); column++) {
            labels.add(metaData.getColumnLabel(column));
            columns.putIfAbsent(labels.getLast(), column);
        }
    }

    boolean isStreaming() {
        return execution.isRunning();
    }

    /**
     * For a result that streams only because of a fetch size. It must act as one that was read whole: it has
     * taken effect when {@code execute} returns, and other statements can run while it is open.
     */
    void shareConnection() throws SQLException {
        if (execution.hasPendingEffects()) {
            cursor.readAhead();
            cursor.checkNotFailed();
        }
        execution.onContention(cursor::readAhead);
    }

    void close() throws SQLException {
        closed = true;
        cursor.close();
    }

    @Override
    Wrapper target() {
        return rows;
    }

    /** Whoever reads DuckDB's result itself must get all its rows. */
    @Override
    Wrapper unwrapped() throws SQLException {
        return owner.session.exclusively(() -> {
            if (cursor.hasReadAhead()) {
                throw new SQLException(
                        "Rows of this result have been read ahead for its fetch size, so DuckDB's own lacks them."
                                + " Unwrap it before other statements run, or set no fetch size");
            }
            execution.onContention(null);
            return rows;
        });
    }

    @Override
    @Nullable
    Object handle(Method method, Object[] arguments) throws SQLException {
        if (method.getName().equals("close")) {
            return owner.session.exclusively(execution::cancel, () -> {
                close();
                owner.resultClosed(this);
                return null;
            });
        }
        // Another thread's statement may be reading ahead.
        return streams ? owner.session.exclusively(() -> answer(method, arguments)) : answer(method, arguments);
    }

    private @Nullable Object answer(Method method, Object[] arguments) throws SQLException {
        String name = method.getName();
        if (name.equals("isClosed")) {
            return closed || rows.isClosed();
        }
        if (closed || owner.session.isClosed()) {
            throw new SQLException("The result is closed");
        }
        if (name.startsWith("get") && arguments.length > 0 && !NOT_SUPPORTED.contains(name) && !hasScale(arguments)) {
            return get(method, arguments);
        }
        return switch (name) {
            case "next" -> cursor.next();
            case "wasNull" -> wasNull;
            case "findColumn" -> column(arguments[0]);
            case "getStatement" -> owner.statement();
            default -> forward(rows, method, arguments);
        };
    }

    private static boolean hasScale(Object[] arguments) {
        return arguments.length > 1 && arguments[1] instanceof Integer;
    }

    private @Nullable Object get(Method method, Object[] arguments) throws SQLException {
        int column = column(arguments[0]);
        Object option = arguments.length > 1 ? arguments[1] : null;
        Class<?> type = option instanceof Class<?> asked ? asked : method.getReturnType();
        Object value = type == String.class || type == Reader.class ? cursor.spellable(column) : cursor.value(column);
        wasNull = value == null;
        Object zero = ZEROS.get(type);
        Class<?> boxed = zero == null ? type : zero.getClass();
        return value == null
                ? zero
                : Conversions.convert(
                        value, boxed, option instanceof Calendar calendar ? calendar : null, labels.get(column - 1));
    }

    private int column(@Nullable Object indexOrLabel) throws SQLException {
        Object index = indexOrLabel instanceof String label ? columns.get(label) : indexOrLabel;
        if (index instanceof Integer column && column >= 1 && column <= labels.size()) {
            return column;
        }
        throw new SQLException("The result has no column " + indexOrLabel, "42703");
    }
}
