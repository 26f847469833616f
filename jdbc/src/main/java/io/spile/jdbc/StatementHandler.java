package io.spile.jdbc;

import io.spile.duckdb.StreamingStart;
import io.spile.sql.engine.Dispatch;
import io.spile.sql.engine.Execution;
import io.spile.sql.engine.Session;
import io.spile.sql.script.SqlStatement;
import java.lang.reflect.Method;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.duckdb.DuckDBPreparedStatement;
import org.jspecify.annotations.Nullable;

/** What plain and prepared statements share: running a script, its outcome, its limits and its cancellation. */
abstract class StatementHandler extends Handler {
    private static final long NO_COUNT = -1;
    private static final String WARNING_STATE = "01000";

    final ConnectionHandler connection;
    final Session session;
    final UpdateBatch batch;
    /** Answers for hints such as the fetch direction. Asking a failed statement would prepare it again, and so log on again. */
    private final Statement idle;

    private @Nullable ResultSetHandler result;
    private @Nullable ResultSet resultSet;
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

    StatementHandler(ConnectionHandler connection) throws SQLException {
        this.connection = connection;
        this.session = connection.session();
        this.batch = new UpdateBatch(connection);
        this.idle = session.duckdb().createStatement();
    }

    abstract Statement statement();

    /** DuckDB's statement. That closes itself when it fails, so this makes another. */
    @Override
    abstract Statement target() throws SQLException;

    /** The statements that a call of {@code execute…} with these arguments asks for. */
    abstract List<SqlStatement> requested(Object[] arguments) throws SQLException;

    /** Has DuckDB run the SQL of the last statement, and tells whether {@link #target()} now has rows. */
    abstract boolean runLast(String sql) throws SQLException;

    abstract void addBatch(Object[] arguments) throws SQLException;

    abstract void closeTarget() throws SQLException;

    @Override
    @Nullable
    Object handle(Method method, Object[] arguments) throws SQLException {
        switch (method.getName()) {
            case "isClosed" -> {
                return closed || session.isClosed();
            }
            case "cancel" -> {
                checkOpen();
                cancel();
            }
            case "close" ->
                session.exclusively(this::cancel, () -> {
                    close();
                    return null;
                });
            default -> {
                if (method.getName().startsWith("execute") || method.getName().endsWith("MetaData")) {
                    // Before the wait for the connection, during which a cancel counts.
                    cancelled = false;
                }
                return session.exclusively(() -> perform(method, arguments));
            }
        }
        return null;
    }

    private @Nullable Object perform(Method method, Object[] arguments) throws SQLException {
        checkOpen();
        switch (method.getName()) {
            case "setFetchSize" -> fetchSize = (int) nonNegative(arguments[0]);
            case "setEscapeProcessing" -> translatesEscapes = (Boolean) arguments[0];
            case "setQueryTimeout" -> timeoutSeconds = (int) nonNegative(arguments[0]);
            case "setMaxRows", "setLargeMaxRows" -> maxRows = nonNegative(arguments[0]);
            case "closeOnCompletion" -> closeOnCompletion = true;
            case "addBatch" -> addBatch(arguments);
            case "clearWarnings" -> warned = null;
            case "clearBatch" -> batch.clear();
            default -> {
                return answer(method, arguments);
            }
        }
        return null;
    }

    private @Nullable Object answer(Method method, Object[] arguments) throws SQLException {
        return switch (method.getName()) {
            case "execute" -> run(requested(arguments));
            case "executeQuery" -> query(requested(arguments));
            case "executeUpdate" -> narrow(update(requested(arguments)));
            case "executeLargeUpdate" -> update(requested(arguments));
            case "executeBatch" ->
                Arrays.stream(executeBatch()).mapToInt(StatementHandler::narrow).toArray();
            case "executeLargeBatch" -> executeBatch();
            case "getResultSet" -> resultSet;
            case "getUpdateCount" -> narrow(updateCount);
            case "getLargeUpdateCount" -> updateCount;
            case "getMoreResults" -> {
                discardOutcome();
                yield false;
            }
            case "getWarnings" -> warnings();
            case "getQueryTimeout" -> timeoutSeconds;
            case "getFetchSize" -> fetchSize;
            case "getMaxRows" -> narrow(maxRows);
            case "getLargeMaxRows" -> maxRows;
            case "isCloseOnCompletion" -> closeOnCompletion;
            case "getConnection" -> connection.connection();
            case "getMetaData", "getParameterMetaData", "getGeneratedKeys" -> forward(target(), method, arguments);
            default -> forward(idle, method, arguments);
        };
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

    final boolean execute(PreparedStatement prepared) throws SQLException {
        return session.isStreaming() ? StreamingStart.execute((DuckDBPreparedStatement) prepared) : prepared.execute();
    }

    final long update(List<SqlStatement> statements) throws SQLException {
        if (run(statements)) {
            discardOutcome();
            throw new SQLException("The statement has run, and gave rows. Use execute or executeQuery for it");
        }
        return Math.max(updateCount, 0);
    }

    final void resultClosed(ResultSetHandler closedResult) throws SQLException {
        if (closeOnCompletion && closedResult.equals(result)) {
            close();
        }
    }

    private @Nullable ResultSet query(List<SqlStatement> statements) throws SQLException {
        if (!run(statements)) {
            throw new SQLException("The statement has run, but gave no rows. Use execute or executeUpdate for it");
        }
        return resultSet;
    }

    private long[] executeBatch() throws SQLException {
        discardOutcome();
        return batch.execute();
    }

    /** The outcome is that of the last statement. The first failure ends the script. */
    private boolean run(List<SqlStatement> statements) throws SQLException {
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
        result = new ResultSetHandler(target().getResultSet(), execution, this, maxRows);
        if (result.isStreaming()) {
            connection.streaming(result);
            if (!session.streamsAlways()) {
                result.shareConnection();
            }
        }
        resultSet = result.proxy(ResultSet.class);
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
        ResultSetHandler previous = result;
        result = null;
        resultSet = null;
        updateCount = NO_COUNT;
        if (previous != null) {
            previous.close();
        }
    }

    private void cancel() {
        cancelled = true;
        Execution execution = running;
        if (execution != null && execution.isOpen()) {
            execution.cancel();
        }
    }

    private void close() throws SQLException {
        if (!closed) {
            closed = true;
            try (idle) {
                discardOutcome();
            } finally {
                closeTarget();
            }
        }
    }

    private static long nonNegative(Object argument) throws SQLException {
        long value = ((Number) argument).longValue();
        if (value < 0) {
            throw new SQLException("A limit cannot be negative; zero means none");
        }
        return value;
    }

    private static int narrow(long count) {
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
