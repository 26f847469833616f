package io.spile.duckdb;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.locks.Lock;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBResultSet;
import org.duckdb.DuckDBResultSetMetaData;
import org.duckdb.StatementReturnType;

/**
 * Executes a prepared statement whose result will stream. If that fails before its first rows, DuckDB's driver throws
 * the error away and says "Invalid result set". So this takes the driver's steps itself, and reads the error first.
 */
public final class StreamingStart {
    private StreamingStart() {}

    /** As {@link DuckDBPreparedStatement#execute()}. */
    public static boolean execute(DuckDBPreparedStatement statement) throws SQLException {
        if (((DuckDBResultSetMetaData) statement.getMetaData()).getReturnType() != StatementReturnType.QUERY_RESULT
                || Boolean.TRUE.equals(DriverInternals.get(statement, "returningGeneratedKeys", Boolean.class))) {
            return statement.execute();
        }
        Lock againstClosing = requireNonNull(DriverInternals.get(statement, "stmtRefLock", Lock.class));
        againstClosing.lock();
        try {
            DuckDBConnection connection = (DuckDBConnection) statement.getConnection();
            ResultSet previous = DriverInternals.get(statement, "selectResult", ResultSet.class);
            if (previous != null) {
                previous.close();
            }
            ByteBuffer result = (ByteBuffer) requireNonNull(DriverInternals.callNative(
                    "duckdb_jdbc_execute",
                    requireNonNull(DriverInternals.get(statement, "stmtRef", ByteBuffer.class)),
                    DriverInternals.get(statement, "params", Object[].class)));
            DriverInternals.set(
                    statement, "selectResult", new DuckDBResultSet(connection, statement, describe(result), result));
            DriverInternals.set(statement, "selectResultReturned", false);
            DriverInternals.set(statement, "returnsResultSet", true);
            return true;
        } finally {
            againstClosing.unlock();
        }
    }

    private static DuckDBResultSetMetaData describe(ByteBuffer result) throws SQLException {
        try {
            return (DuckDBResultSetMetaData)
                    requireNonNull(DriverInternals.callNative("duckdb_jdbc_query_result_meta", result));
        } catch (SQLException vague) {
            try (Frame frame = new Frame()) {
                // The driver's holder is laid out as the inside of a result of the first C API, its last of six words.
                long wrapped = frame.struct(
                        0, 0, 0, 0, 0, MemorySegment.ofBuffer(result).address());
                long error = ResultApi.ERROR.call(wrapped, 0);
                throw error == 0 ? vague : new SQLException(Library.MEMORY.getString(error));
            } finally {
                DriverInternals.callNative("duckdb_jdbc_free_result", result);
            }
        }
    }
}
