package io.spile.jdbc;

import io.spile.sql.script.SqlStatement;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** A statement that is given its SQL when it is executed. */
public final class JdbcStatement extends AbstractStatement {
    private Statement target;
    /** Of the {@code execute…} in progress. */
    private Preparation preparation = Preparation.PLAIN;

    JdbcStatement(JdbcConnection connection) throws SQLException {
        super(connection);
        this.target = session.duckdb().createStatement();
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        List<SqlStatement> statements = use(() -> statements(sql));
        batch.add(() -> {
            preparation = Preparation.PLAIN;
            return update(statements);
        });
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
    List<SqlStatement> requested(String sql, Preparation asked) throws SQLException {
        preparation = asked;
        return statements(sql);
    }

    /** Always prepared: DuckDB's driver keeps a part of any other statement that fails until the connection closes. */
    @Override
    boolean runLast(String sql) throws SQLException {
        target.close();
        PreparedStatement prepared = preparation.prepare(session.duckdb(), sql);
        target = prepared;
        return executeTarget(prepared);
    }

    @Override
    void closeTarget() throws SQLException {
        target.close();
    }
}
