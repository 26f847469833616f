package io.spile.jdbc;

import static io.spile.jdbc.Unsupported.unsupported;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.spile.sql.engine.Execution;
import io.spile.sql.script.SqlStatement;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A prepared statement. Preparing runs nothing, so in a script of several statements the last is not prepared until the
 * others have run. Only the last can have parameters.
 */
public final class JdbcPreparedStatement extends AbstractStatement implements PreparedStatement {
    /** Stands in for a statement that DuckDB has no part in. */
    private static final String NO_SQL = "SELECT NULL WHERE false";

    private final Preparation preparation;
    private final List<SqlStatement> statements;
    private Parameters parameters = new Parameters();
    private @Nullable PreparedStatement target;
    private String preparedSql = "";

    JdbcPreparedStatement(JdbcConnection connection, String sql, Preparation preparation) throws SQLException {
        super(connection);
        this.preparation = preparation;
        this.statements = statements(sql);
        // Errors are expected now, but only a statement of DuckDB's has any that can be told before it runs.
        if (statements.size() == 1 && session.isPlain(statements.getFirst())) {
            target();
        }
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        return start(() -> query(statements));
    }

    @Override
    public int executeUpdate() throws SQLException {
        return narrow(executeLargeUpdate());
    }

    @Override
    public void setNull(int index, int sqlType) throws SQLException {
        set(index, null, null);
    }

    @Override
    public void setBoolean(int index, boolean value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setByte(int index, byte value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setShort(int index, short value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setInt(int index, int value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setLong(int index, long value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setFloat(int index, float value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setDouble(int index, double value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setString(int index, @Nullable String value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setBytes(int index, byte @Nullable [] value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setDate(int index, @Nullable Date value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setTime(int index, @Nullable Time value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream value, int length) throws SQLException {
        setCharacterStream(index, value == null ? null : new InputStreamReader(value, US_ASCII), length);
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream value, int length) throws SQLException {
        set(index, Parameters.read(value, length), null);
    }

    @Override
    public void clearParameters() throws SQLException {
        parameters.clear();
    }

    @Override
    public void setObject(int index, @Nullable Object value, int targetSqlType) throws SQLException {
        set(index, value, targetSqlType);
    }

    @Override
    public void setObject(int index, @Nullable Object value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public boolean execute() throws SQLException {
        return start(() -> run(statements));
    }

    @Override
    public void addBatch() throws SQLException {
        checkOpen();
        Parameters row = parameters.copy();
        batch.add(() -> {
            parameters = row;
            return update(statements);
        });
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader value, int length) throws SQLException {
        set(index, Parameters.read(value, length), null);
    }

    @Override
    public void setArray(int index, @Nullable Array value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public ResultSetMetaData getMetaData() throws SQLException {
        return start(() -> target().getMetaData());
    }

    @Override
    public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        set(index, value, calendar);
    }

    @Override
    public void setTime(int index, @Nullable Time value, @Nullable Calendar calendar) throws SQLException {
        set(index, value, calendar);
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar) throws SQLException {
        set(index, value, calendar);
    }

    @Override
    public void setNull(int index, int sqlType, String typeName) throws SQLException {
        set(index, null, null);
    }

    @Override
    public ParameterMetaData getParameterMetaData() throws SQLException {
        return start(() -> target().getParameterMetaData());
    }

    @Override
    public void setNString(int index, @Nullable String value) throws SQLException {
        set(index, value, null);
    }

    @Override
    public void setNCharacterStream(int index, @Nullable Reader value, long length) throws SQLException {
        set(index, Parameters.read(value, length), null);
    }

    @Override
    public void setObject(int index, @Nullable Object value, int targetSqlType, int scaleOrLength) throws SQLException {
        set(index, value, targetSqlType);
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream value, long length) throws SQLException {
        setCharacterStream(index, value == null ? null : new InputStreamReader(value, US_ASCII), length);
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream value, long length) throws SQLException {
        set(index, Parameters.read(value, length), null);
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader value, long length) throws SQLException {
        set(index, Parameters.read(value, length), null);
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream value) throws SQLException {
        setCharacterStream(index, value == null ? null : new InputStreamReader(value, US_ASCII));
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream value) throws SQLException {
        set(index, Parameters.read(value, Parameters.ALL), null);
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader value) throws SQLException {
        set(index, Parameters.read(value, Parameters.ALL), null);
    }

    @Override
    public void setNCharacterStream(int index, @Nullable Reader value) throws SQLException {
        set(index, Parameters.read(value, Parameters.ALL), null);
    }

    @Override
    public void setObject(int index, @Nullable Object value, SQLType targetSqlType, int scaleOrLength)
            throws SQLException {
        set(index, value, targetSqlType);
    }

    @Override
    public void setObject(int index, @Nullable Object value, SQLType targetSqlType) throws SQLException {
        set(index, value, targetSqlType);
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        return start(() -> update(statements));
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        throw hasSql();
    }

    @Deprecated
    @Override
    public void setUnicodeStream(int index, InputStream value, int length) throws SQLException {
        throw unsupported("setUnicodeStream");
    }

    @Override
    public void setRef(int index, Ref value) throws SQLException {
        throw unsupported("setRef");
    }

    @Override
    public void setBlob(int index, Blob value) throws SQLException {
        throw unsupported("setBlob");
    }

    @Override
    public void setClob(int index, Clob value) throws SQLException {
        throw unsupported("setClob");
    }

    @Override
    public void setURL(int index, URL value) throws SQLException {
        throw unsupported("setURL");
    }

    @Override
    public void setRowId(int index, RowId value) throws SQLException {
        throw unsupported("setRowId");
    }

    @Override
    public void setNClob(int index, NClob value) throws SQLException {
        throw unsupported("setNClob");
    }

    @Override
    public void setClob(int index, Reader value, long length) throws SQLException {
        throw unsupported("setClob");
    }

    @Override
    public void setBlob(int index, InputStream value, long length) throws SQLException {
        throw unsupported("setBlob");
    }

    @Override
    public void setNClob(int index, Reader value, long length) throws SQLException {
        throw unsupported("setNClob");
    }

    @Override
    public void setSQLXML(int index, SQLXML value) throws SQLException {
        throw unsupported("setSQLXML");
    }

    @Override
    public void setClob(int index, Reader value) throws SQLException {
        throw unsupported("setClob");
    }

    @Override
    public void setBlob(int index, InputStream value) throws SQLException {
        throw unsupported("setBlob");
    }

    @Override
    public void setNClob(int index, Reader value) throws SQLException {
        throw unsupported("setNClob");
    }

    @Override
    PreparedStatement target() throws SQLException {
        PreparedStatement current = target;
        if (current != null && !current.isClosed()) {
            return current;
        }
        checkOpen();
        if (statements.isEmpty()) {
            return preparedFor(NO_SQL);
        }
        SqlStatement last = statements.getLast();
        Execution execution = begin(last.text());
        return session.inspect(
                execution,
                () -> preparedFor(session.sqlToPrepare(execution, last).orElse(NO_SQL)));
    }

    @Override
    List<SqlStatement> requested(String sql, Preparation asked) throws SQLException {
        throw hasSql();
    }

    @Override
    boolean runLast(String sql) throws SQLException {
        PreparedStatement prepared = preparedFor(sql);
        parameters.applyTo(prepared);
        return executeTarget(prepared);
    }

    @Override
    void closeTarget() throws SQLException {
        if (target != null) {
            target.close();
        }
    }

    private PreparedStatement preparedFor(String sql) throws SQLException {
        PreparedStatement current = target;
        if (current == null || current.isClosed() || !sql.equals(preparedSql)) {
            closeTarget();
            current = preparation.prepare(session.duckdb(), sql);
            target = current;
            preparedSql = sql;
        }
        return current;
    }

    /** @param option a calendar, or the SQL type to convert to */
    private void set(int index, @Nullable Object value, @Nullable Object option) throws SQLException {
        checkOpen();
        parameters.set(index, value, option);
    }

    private static SQLException hasSql() {
        return new SQLException("A prepared statement has its SQL already. Use createStatement for other SQL");
    }
}
