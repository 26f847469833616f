package io.spile.jdbc;

import static io.spile.jdbc.Unsupported.unsupported;

import io.spile.duckdb.StreamingStart;
import io.spile.sql.engine.Dispatch;
import io.spile.sql.engine.Execution;
import io.spile.sql.engine.Session;
import io.spile.sql.engine.Work;
import io.spile.sql.script.SqlStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.duckdb.DuckDBPreparedStatement;
import org.jspecify.annotations.Nullable;

/** What plain and prepared statements share: running a script, its outcome, its limits and its cancellation. */
public abstract class AbstractStatement implements Statement {
    private static final long NO_COUNT = -1;
    private static final String WARNING_STATE = "01000";

    final JdbcConnection connection;
    final Session session;
    final UpdateBatch batch;

    private @Nullable JdbcResultSet result;
    private long updateCount = NO_COUNT;
    private int timeoutSeconds;
    private long maxRows;
    private int fetchSize;
    private boolean translatesEscapes = true;
    private boolean closeOnCompletion;
    private volatile @Nullable Execution running;
    private volatile @Nullable Execution warned;
    private volatile boolean cancelled;
    private volatile boolean closed;

    AbstractStatement(JdbcConnection connection) {
        this.connection = connection;
        this.session = connection.session();
        this.batch = new UpdateBatch(connection);
    }

    /** DuckDB's statement. That closes itself when it fails, so this makes another. */
    abstract Statement target() throws SQLException;

    /** The statements for a call of {@code execute…} that is given SQL. */
    abstract List<SqlStatement> requested(String sql, Preparation preparation) throws SQLException;

    /** Has DuckDB run the SQL of the last statement, and tells whether {@link #target()} now has rows. */
    abstract boolean runLast(String sql) throws SQLException;

    abstract void closeTarget() throws SQLException;

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        return start(() -> query(requested(sql, Preparation.PLAIN)));
    }

    @Override
    public int executeUpdate(String sql) throws SQLException {
        return narrow(executeLargeUpdate(sql));
    }

    @Override
    public void close() throws SQLException {
        session.exclusively(this::stop, () -> {
            release();
            return this;
        });
    }

    @Override
    public int getMaxFieldSize() throws SQLException {
        return 0;
    }

    @Override
    public void setMaxFieldSize(int max) throws SQLException {
        // No value is ever cut.
    }

    @Override
    public int getMaxRows() throws SQLException {
        return narrow(getLargeMaxRows());
    }

    @Override
    public void setMaxRows(int max) throws SQLException {
        setLargeMaxRows(max);
    }

    @Override
    public void setEscapeProcessing(boolean enable) throws SQLException {
        use(() -> translatesEscapes = enable);
    }

    @Override
    public int getQueryTimeout() throws SQLException {
        return use(() -> timeoutSeconds);
    }

    @Override
    public void setQueryTimeout(int seconds) throws SQLException {
        use(() -> timeoutSeconds = (int) nonNegative(seconds));
    }

    @Override
    public void cancel() throws SQLException {
        checkOpen();
        stop();
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return warnings();
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
        warned = null;
    }

    @Override
    public void setCursorName(String name) throws SQLException {
        // No statement can name a cursor.
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        return start(() -> run(requested(sql, Preparation.PLAIN)));
    }

    @Override
    public @Nullable ResultSet getResultSet() throws SQLException {
        return this.<@Nullable ResultSet>use(() -> result);
    }

    @Override
    public int getUpdateCount() throws SQLException {
        return narrow(getLargeUpdateCount());
    }

    @Override
    public boolean getMoreResults() throws SQLException {
        return use(() -> {
            discardOutcome();
            return false;
        });
    }

    @Override
    public void setFetchDirection(int direction) throws SQLException {
        if (direction == ResultSet.FETCH_REVERSE) {
            throw unsupported("FETCH_REVERSE");
        }
    }

    @Override
    public int getFetchDirection() throws SQLException {
        return ResultSet.FETCH_FORWARD;
    }

    @Override
    public void setFetchSize(int rows) throws SQLException {
        use(() -> fetchSize = (int) nonNegative(rows));
    }

    @Override
    public int getFetchSize() throws SQLException {
        return use(() -> fetchSize);
    }

    @Override
    public int getResultSetConcurrency() throws SQLException {
        return ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public int getResultSetType() throws SQLException {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    public void clearBatch() throws SQLException {
        checkOpen();
        batch.clear();
    }

    @Override
    public int[] executeBatch() throws SQLException {
        return Arrays.stream(executeLargeBatch())
                .mapToInt(AbstractStatement::narrow)
                .toArray();
    }

    @Override
    public Connection getConnection() throws SQLException {
        return use(() -> connection);
    }

    @Override
    public boolean getMoreResults(int current) throws SQLException {
        return getMoreResults();
    }

    @Override
    public ResultSet getGeneratedKeys() throws SQLException {
        return use(() -> target().getGeneratedKeys());
    }

    @Override
    public int executeUpdate(String sql, int autoGeneratedKeys) throws SQLException {
        return narrow(executeLargeUpdate(sql, autoGeneratedKeys));
    }

    @Override
    public int executeUpdate(String sql, int[] columnIndexes) throws SQLException {
        return narrow(executeLargeUpdate(sql, columnIndexes));
    }

    @Override
    public int executeUpdate(String sql, String[] columnNames) throws SQLException {
        return narrow(executeLargeUpdate(sql, columnNames));
    }

    @Override
    public boolean execute(String sql, int autoGeneratedKeys) throws SQLException {
        return start(() -> run(requested(sql, Preparation.returning(autoGeneratedKeys))));
    }

    @Override
    public boolean execute(String sql, int[] columnIndexes) throws SQLException {
        return start(() -> run(requested(sql, Preparation.returning(columnIndexes))));
    }

    @Override
    public boolean execute(String sql, String[] columnNames) throws SQLException {
        return start(() -> run(requested(sql, Preparation.returning(columnNames))));
    }

    @Override
    public int getResultSetHoldability() throws SQLException {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public boolean isClosed() throws SQLException {
        return closed || session.isClosed();
    }

    @Override
    public void setPoolable(boolean poolable) throws SQLException {
        // The driver has no pool.
    }

    @Override
    public boolean isPoolable() throws SQLException {
        return false;
    }

    @Override
    public void closeOnCompletion() throws SQLException {
        use(() -> closeOnCompletion = true);
    }

    @Override
    public boolean isCloseOnCompletion() throws SQLException {
        return use(() -> closeOnCompletion);
    }

    @Override
    public long getLargeUpdateCount() throws SQLException {
        return use(() -> updateCount);
    }

    @Override
    public void setLargeMaxRows(long max) throws SQLException {
        use(() -> maxRows = nonNegative(max));
    }

    @Override
    public long getLargeMaxRows() throws SQLException {
        return use(() -> maxRows);
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        return start(() -> {
            discardOutcome();
            return batch.execute();
        });
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        return start(() -> update(requested(sql, Preparation.PLAIN)));
    }

    @Override
    public long executeLargeUpdate(String sql, int autoGeneratedKeys) throws SQLException {
        return start(() -> update(requested(sql, Preparation.returning(autoGeneratedKeys))));
    }

    @Override
    public long executeLargeUpdate(String sql, int[] columnIndexes) throws SQLException {
        return start(() -> update(requested(sql, Preparation.returning(columnIndexes))));
    }

    @Override
    public long executeLargeUpdate(String sql, String[] columnNames) throws SQLException {
        return start(() -> update(requested(sql, Preparation.returning(columnNames))));
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return type.isInstance(this) ? type.cast(this) : use(this::target).unwrap(type);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) throws SQLException {
        return type.isInstance(this) || type.isAssignableFrom(DuckDBPreparedStatement.class);
    }

    /** Does work in the connection's turn, unless the statement is closed. */
    final <T extends @Nullable Object> T use(Work<T> work) throws SQLException {
        return connection.inTurn(() -> {
            checkOpen();
            return work.run();
        });
    }

    /** As {@link #use}, for work that can be cancelled. A cancel counts from now, also during the wait for the connection. */
    final <T> T start(Work<T> work) throws SQLException {
        cancelled = false;
        return use(work);
    }

    final List<SqlStatement> statements(@Nullable Object sql) throws SQLException {
        return connection.statements(sql, translatesEscapes);
    }

    final void checkOpen() throws SQLException {
        if (closed || session.isClosed()) {
            throw new SQLException("The statement is closed");
        }
    }

    /** An execution that {@code cancel} can reach. */
    final Execution begin(String sql) {
        Execution execution = new Execution(session, sql, Duration.ofSeconds(timeoutSeconds));
        running = execution;
        if (cancelled) {
            execution.cancel();
        }
        return execution;
    }

    final boolean executeTarget(PreparedStatement prepared) throws SQLException {
        return session.isStreaming() ? StreamingStart.execute((DuckDBPreparedStatement) prepared) : prepared.execute();
    }

    final long update(List<SqlStatement> statements) throws SQLException {
        if (run(statements)) {
            discardOutcome();
            throw new SQLException("The statement has run, and gave rows. Use execute or executeQuery for it");
        }
        return Math.max(updateCount, 0);
    }

    final void resultClosed(JdbcResultSet closedResult) throws SQLException {
        if (closeOnCompletion && closedResult.equals(result)) {
            release();
        }
    }

    final ResultSet query(List<SqlStatement> statements) throws SQLException {
        if (!run(statements)) {
            throw new SQLException("The statement has run, but gave no rows. Use execute or executeUpdate for it");
        }
        return Objects.requireNonNull(result);
    }

    /** The outcome is that of the last statement. The first failure ends the script. */
    final boolean run(List<SqlStatement> statements) throws SQLException {
        discardOutcome();
        if (statements.isEmpty()) {
            return false;
        }
        for (SqlStatement leading : statements.subList(0, statements.size() - 1)) {
            runAndDiscard(leading);
        }
        SqlStatement last = statements.getLast();
        Execution execution = begin(last.text());
        warned = execution;
        if (!session.execute(execution, last, new LastStatement(last))) {
            return false;
        }
        result = new JdbcResultSet(target().getResultSet(), execution, this, maxRows);
        if (result.isStreaming()) {
            connection.streaming(result);
            if (!session.streamsAlways()) {
                result.shareConnection();
            }
        }
        return true;
    }

    private @Nullable SQLWarning warnings() {
        Execution execution = warned;
        List<String> notices = execution == null ? List.of() : execution.notices();
        List<SQLWarning> chain = notices.stream()
                .map(notice -> new SQLWarning(notice, WARNING_STATE))
                .toList();
        chain.stream().skip(1).forEach(next -> chain.getFirst().setNextWarning(next));
        return chain.isEmpty() ? null : chain.getFirst();
    }

    private void runAndDiscard(SqlStatement statement) throws SQLException {
        session.execute(begin(statement.text()), statement, new Discarding(session.duckdb()));
    }

    private void discardOutcome() throws SQLException {
        JdbcResultSet previous = result;
        result = null;
        updateCount = NO_COUNT;
        if (previous != null) {
            previous.release();
        }
    }

    private void stop() {
        cancelled = true;
        Execution execution = running;
        if (execution != null && execution.isOpen()) {
            execution.cancel();
        }
    }

    private void release() throws SQLException {
        if (!closed) {
            closed = true;
            try {
                discardOutcome();
            } finally {
                closeTarget();
            }
        }
    }

    private static long nonNegative(long value) throws SQLException {
        if (value < 0) {
            throw new SQLException("A limit cannot be negative; zero means none");
        }
        return value;
    }

    static int narrow(long count) {
        return Math.clamp(count, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    private final class LastStatement implements Dispatch {
        private final SqlStatement statement;

        LastStatement(SqlStatement statement) {
            this.statement = statement;
        }

        @Override
        public boolean execute(String sql) throws SQLException {
            // A tool that shows the first rows must not make SAP send them all.
            boolean hasRows = runLast(maxRows > 0 && statement.takesLimit() ? sql + " LIMIT " + maxRows : sql);
            updateCount = target().getLargeUpdateCount();
            // An update that was asked for its generated keys has both.
            return hasRows && updateCount == NO_COUNT;
        }

        @Override
        public boolean prefersStreaming() {
            return fetchSize > 0;
        }

        @Override
        public boolean keepsRows() {
            return maxRows == 0;
        }

        @Override
        public ResultSet query(String sql) throws SQLException {
            runLast(sql);
            return target().getResultSet();
        }
    }
}
