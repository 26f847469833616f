package io.spile.jdbc;

import io.spile.sql.script.SqlStatement;
import java.lang.reflect.Method;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A statement that is given its SQL when it is executed. */
final class PlainStatementHandler extends StatementHandler {
    private final Statement statement = proxy(Statement.class);
    private volatile Statement target;
    /** The second argument of the {@code execute…} in progress, which asks for generated keys. */
    private @Nullable Object keys;

    /** @param create the method of {@code Connection} that was called */
    PlainStatementHandler(ConnectionHandler connection, Method create, Object[] arguments) throws SQLException {
        super(connection);
        this.target = (Statement) Objects.requireNonNull(forward(session.duckdb(), create, arguments));
    }

    @Override
    Statement statement() {
        return statement;
    }

    @Override
    Statement target() throws SQLException {
        if (target.isClosed()) {
            checkOpen();
            target = session.duckdb().createStatement();
        }
        return target;
    }

    @Override
    List<SqlStatement> requested(Object[] arguments) throws SQLException {
        keys = arguments.length > 1 ? arguments[1] : null;
        return statements(arguments[0]);
    }

    /** Always prepared: DuckDB's driver keeps a part of any other statement that fails until the connection closes. */
    @Override
    boolean runLast(String sql) throws SQLException {
        target.close();
        PreparedStatement prepared = switch (keys) {
            case Integer flag -> session.duckdb().prepareStatement(sql, flag);
            case int[] positions -> session.duckdb().prepareStatement(sql, positions);
            case String[] names -> session.duckdb().prepareStatement(sql, names);
            case null, default -> session.duckdb().prepareStatement(sql);
        };
        target = prepared;
        return execute(prepared);
    }

    @Override
    void addBatch(Object[] arguments) throws SQLException {
        List<SqlStatement> statements = statements(arguments[0]);
        batch.add(() -> {
            keys = null;
            return update(statements);
        });
    }

    @Override
    void closeTarget() throws SQLException {
        target.close();
    }
}
