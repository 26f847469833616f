package io.spile.jdbc;

import io.spile.sql.engine.Execution;
import io.spile.sql.script.SqlStatement;
import java.lang.reflect.Method;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A prepared statement. Preparing runs nothing, so in a script of several statements the last is not prepared until the
 * others have run. Only the last can have parameters.
 */
final class PreparedStatementHandler extends StatementHandler {
    /** Stands in for a statement that DuckDB has no part in. */
    private static final String NO_SQL = "SELECT NULL WHERE false";

    private final PreparedStatement statement = proxy(PreparedStatement.class);
    private final Method prepare;
    private final Object[] prepareArguments;
    private final List<SqlStatement> statements;
    private Parameters parameters = new Parameters();
    private @Nullable PreparedStatement target;
    private String preparedSql = "";

    private PreparedStatementHandler(ConnectionHandler connection, Method prepare, Object[] arguments)
            throws SQLException {
        super(connection);
        this.prepare = prepare;
        this.prepareArguments = arguments;
        this.statements = statements(arguments[0]);
    }

    /** @param prepare the method of {@code Connection} that was called */
    static PreparedStatement prepare(ConnectionHandler connection, Method prepare, Object[] arguments)
            throws SQLException {
        PreparedStatementHandler handler = new PreparedStatementHandler(connection, prepare, arguments);
        // Errors are expected now, but only a statement of DuckDB's has any that can be told before it runs.
        if (handler.statements.size() == 1 && handler.session.isPlain(handler.statements.getFirst())) {
            handler.target();
        }
        return handler.statement;
    }

    @Override
    PreparedStatement statement() {
        return statement;
    }

    @Override
    @Nullable
    Object handle(Method method, Object[] arguments) throws SQLException {
        if (Parameters.isSetter(method)) {
            checkOpen();
            parameters.set(method, arguments);
            return null;
        }
        if (method.getName().equals("clearParameters")) {
            parameters.clear();
            return null;
        }
        return super.handle(method, arguments);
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
    List<SqlStatement> requested(Object[] arguments) throws SQLException {
        refuseSql(arguments);
        return statements;
    }

    @Override
    boolean runLast(String sql) throws SQLException {
        PreparedStatement prepared = preparedFor(sql);
        parameters.applyTo(prepared);
        return execute(prepared);
    }

    @Override
    void addBatch(Object[] arguments) throws SQLException {
        refuseSql(arguments);
        Parameters row = parameters.copy();
        batch.add(() -> {
            parameters = row;
            return update(statements);
        });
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
            Object[] arguments = prepareArguments.clone();
            arguments[0] = sql;
            current = (PreparedStatement) Objects.requireNonNull(forward(session.duckdb(), prepare, arguments));
            target = current;
            preparedSql = sql;
        }
        return current;
    }

    private static void refuseSql(Object[] arguments) throws SQLException {
        if (arguments.length > 0) {
            throw new SQLException("A prepared statement has its SQL already. Use createStatement for other SQL");
        }
    }
}
