package io.spile.jdbc;

import static io.spile.jdbc.Unsupported.unsupported;
import static java.util.Objects.requireNonNullElse;

import io.spile.sql.engine.Execution;
import io.spile.sql.engine.Work;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A result, whose getters give a value as it is or fail. */
public final class JdbcResultSet extends ForwardOnlyResultSet {
    private final ResultSet rows;
    private final ResultSetMetaData metaData;
    private final RowCursor cursor;
    private final Execution execution;
    private final AbstractStatement owner;
    private final boolean streams;
    private final List<String> labels = new ArrayList<>();
    private final Map<String, Integer> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private boolean wasNull;
    private volatile boolean closed;

    /** @param maxRows zero for all */
    JdbcResultSet(ResultSet rows, Execution execution, AbstractStatement owner, long maxRows) throws SQLException {
        this.rows = rows;
        this.cursor = new RowCursor(rows, execution, maxRows);
        this.execution = execution;
        this.owner = owner;
        this.streams = execution.isRunning();
        this.metaData = rows.getMetaData();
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

    /** Closes it for its statement or its connection, which has the turn. */
    void release() throws SQLException {
        closed = true;
        cursor.close();
    }

    @Override
    public void close() throws SQLException {
        owner.session.exclusively(execution::cancel, () -> {
            release();
            owner.resultClosed(this);
            return this;
        });
    }

    @Override
    public boolean isClosed() throws SQLException {
        return closed || rows.isClosed();
    }

    @Override
    public boolean next() throws SQLException {
        return use(cursor::next);
    }

    @Override
    public boolean wasNull() throws SQLException {
        return use(() -> wasNull);
    }

    @Override
    public int findColumn(@Nullable String label) throws SQLException {
        Integer column = label == null ? null : columns.get(label);
        if (column == null) {
            throw noColumn(label);
        }
        return column;
    }

    @Override
    public ResultSetMetaData getMetaData() throws SQLException {
        return use(() -> metaData);
    }

    @Override
    public Statement getStatement() throws SQLException {
        return use(() -> owner);
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return type.isInstance(this) ? type.cast(this) : unwrapped().unwrap(type);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) throws SQLException {
        return type.isInstance(this) || rows.isWrapperFor(type);
    }

    @Override
    public @Nullable String getString(int column) throws SQLException {
        return get(column, String.class, null);
    }

    @Override
    public boolean getBoolean(int column) throws SQLException {
        return requireNonNullElse(get(column, Boolean.class, null), false);
    }

    @Override
    public byte getByte(int column) throws SQLException {
        return requireNonNullElse(get(column, Byte.class, null), (byte) 0);
    }

    @Override
    public short getShort(int column) throws SQLException {
        return requireNonNullElse(get(column, Short.class, null), (short) 0);
    }

    @Override
    public int getInt(int column) throws SQLException {
        return requireNonNullElse(get(column, Integer.class, null), 0);
    }

    @Override
    public long getLong(int column) throws SQLException {
        return requireNonNullElse(get(column, Long.class, null), 0L);
    }

    @Override
    public float getFloat(int column) throws SQLException {
        return requireNonNullElse(get(column, Float.class, null), 0f);
    }

    @Override
    public double getDouble(int column) throws SQLException {
        return requireNonNullElse(get(column, Double.class, null), 0d);
    }

    @Override
    public byte @Nullable [] getBytes(int column) throws SQLException {
        return get(column, byte[].class, null);
    }

    @Override
    public @Nullable Date getDate(int column) throws SQLException {
        return get(column, Date.class, null);
    }

    @Override
    public @Nullable Time getTime(int column) throws SQLException {
        return get(column, Time.class, null);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column) throws SQLException {
        return get(column, Timestamp.class, null);
    }

    @Override
    public @Nullable InputStream getBinaryStream(int column) throws SQLException {
        return get(column, InputStream.class, null);
    }

    @Override
    public @Nullable String getString(String label) throws SQLException {
        return getString(findColumn(label));
    }

    @Override
    public boolean getBoolean(String label) throws SQLException {
        return getBoolean(findColumn(label));
    }

    @Override
    public byte getByte(String label) throws SQLException {
        return getByte(findColumn(label));
    }

    @Override
    public short getShort(String label) throws SQLException {
        return getShort(findColumn(label));
    }

    @Override
    public int getInt(String label) throws SQLException {
        return getInt(findColumn(label));
    }

    @Override
    public long getLong(String label) throws SQLException {
        return getLong(findColumn(label));
    }

    @Override
    public float getFloat(String label) throws SQLException {
        return getFloat(findColumn(label));
    }

    @Override
    public double getDouble(String label) throws SQLException {
        return getDouble(findColumn(label));
    }

    @Override
    public byte @Nullable [] getBytes(String label) throws SQLException {
        return getBytes(findColumn(label));
    }

    @Override
    public @Nullable Date getDate(String label) throws SQLException {
        return getDate(findColumn(label));
    }

    @Override
    public @Nullable Time getTime(String label) throws SQLException {
        return getTime(findColumn(label));
    }

    @Override
    public @Nullable Timestamp getTimestamp(String label) throws SQLException {
        return getTimestamp(findColumn(label));
    }

    @Override
    public @Nullable InputStream getBinaryStream(String label) throws SQLException {
        return getBinaryStream(findColumn(label));
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        return null;
    }

    @Override
    public void clearWarnings() throws SQLException {
        // A result has none.
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        return get(column, Object.class, null);
    }

    @Override
    public @Nullable Object getObject(String label) throws SQLException {
        return getObject(findColumn(label));
    }

    @Override
    public @Nullable Reader getCharacterStream(int column) throws SQLException {
        return get(column, Reader.class, null);
    }

    @Override
    public @Nullable Reader getCharacterStream(String label) throws SQLException {
        return getCharacterStream(findColumn(label));
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        return get(column, BigDecimal.class, null);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(String label) throws SQLException {
        return getBigDecimal(findColumn(label));
    }

    @Override
    public void setFetchDirection(int direction) throws SQLException {
        if (direction == FETCH_REVERSE) {
            throw unsupported("FETCH_REVERSE");
        }
    }

    @Override
    public int getFetchDirection() throws SQLException {
        return FETCH_FORWARD;
    }

    @Override
    public void setFetchSize(int rows) throws SQLException {
        // Whether a result streams was settled when its statement ran.
    }

    @Override
    public int getFetchSize() throws SQLException {
        return getStatement().getFetchSize();
    }

    @Override
    public int getType() throws SQLException {
        return TYPE_FORWARD_ONLY;
    }

    @Override
    public int getConcurrency() throws SQLException {
        return CONCUR_READ_ONLY;
    }

    @Override
    public @Nullable Blob getBlob(int column) throws SQLException {
        return get(column, Blob.class, null);
    }

    @Override
    public @Nullable Array getArray(int column) throws SQLException {
        return get(column, Array.class, null);
    }

    @Override
    public @Nullable Blob getBlob(String label) throws SQLException {
        return getBlob(findColumn(label));
    }

    @Override
    public @Nullable Array getArray(String label) throws SQLException {
        return getArray(findColumn(label));
    }

    @Override
    public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
        return get(column, Date.class, calendar);
    }

    @Override
    public @Nullable Date getDate(String label, @Nullable Calendar calendar) throws SQLException {
        return getDate(findColumn(label), calendar);
    }

    @Override
    public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
        return get(column, Time.class, calendar);
    }

    @Override
    public @Nullable Time getTime(String label, @Nullable Calendar calendar) throws SQLException {
        return getTime(findColumn(label), calendar);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar) throws SQLException {
        return get(column, Timestamp.class, calendar);
    }

    @Override
    public @Nullable Timestamp getTimestamp(String label, @Nullable Calendar calendar) throws SQLException {
        return getTimestamp(findColumn(label), calendar);
    }

    @Override
    public int getHoldability() throws SQLException {
        return HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public @Nullable String getNString(int column) throws SQLException {
        return get(column, String.class, null);
    }

    @Override
    public @Nullable String getNString(String label) throws SQLException {
        return getNString(findColumn(label));
    }

    @Override
    public @Nullable Reader getNCharacterStream(int column) throws SQLException {
        return get(column, Reader.class, null);
    }

    @Override
    public @Nullable Reader getNCharacterStream(String label) throws SQLException {
        return getNCharacterStream(findColumn(label));
    }

    @Override
    public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
        return get(column, type, null);
    }

    @Override
    public <T> @Nullable T getObject(String label, Class<T> type) throws SQLException {
        return getObject(findColumn(label), type);
    }

    private <T> @Nullable T get(int column, Class<T> type, @Nullable Calendar calendar) throws SQLException {
        if (column < 1 || column > labels.size()) {
            throw noColumn(column);
        }
        Object value = this.<@Nullable Object>use(
                () -> type == String.class || type == Reader.class ? cursor.spellable(column) : cursor.value(column));
        wasNull = value == null;
        return value == null ? null : Conversions.convert(value, type, calendar, labels.get(column - 1));
    }

    /** While it streams, another thread's statement may be reading ahead. */
    private <T extends @Nullable Object> T use(Work<T> work) throws SQLException {
        if (streams) {
            return owner.session.exclusively(() -> whileOpen(work));
        }
        return whileOpen(work);
    }

    private <T extends @Nullable Object> T whileOpen(Work<T> work) throws SQLException {
        if (closed || owner.session.isClosed()) {
            throw new SQLException("The result is closed");
        }
        return work.run();
    }

    /** Whoever reads DuckDB's result itself must get all its rows. */
    private ResultSet unwrapped() throws SQLException {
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

    private static SQLException noColumn(@Nullable Object indexOrLabel) {
        return new SQLException("The result has no column " + indexOrLabel, "42703");
    }
}
