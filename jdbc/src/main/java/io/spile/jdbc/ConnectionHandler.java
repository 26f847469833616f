package io.spile.jdbc;

import static java.util.stream.Collectors.joining;

import io.spile.sql.engine.Session;
import io.spile.sql.script.SqlStatement;
import java.lang.reflect.Method;
import java.sql.DatabaseMetaData;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Wrapper;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A connection: it makes Spile's statements, and leaves transactions to its session. */
final class ConnectionHandler extends Handler {
    private static final String CLOSED = "The connection is closed";

    private final Session session;
    private final String database;
    private final SpileConnection connection = proxy(SpileConnection.class);
    private final Properties clientInfo = new Properties();
    private volatile @Nullable ResultSetHandler latestResult;

    ConnectionHandler(Session session, String database) {
        this.session = session;
        this.database = database;
    }

    SpileConnection connection() {
        return connection;
    }

    Session session() {
        return session;
    }

    String url() {
        return ConnectionRequest.PREFIX + database;
    }

    /** Only one result streams at a time, and the end of the transaction may have to close it. */
    void streaming(ResultSetHandler result) {
        latestResult = result;
    }

    @Override
    Wrapper target() {
        return session.duckdb();
    }

    @Override
    Wrapper unwrapped() throws SQLException {
        return session.share();
    }

    @Override
    @Nullable
    Object handle(Method method, Object[] arguments) throws SQLException {
        return switch (method.getName()) {
            case "close", "abort" -> {
                session.close();
                yield null;
            }
            case "isClosed" -> session.isClosed();
            case "isValid" -> isValid((Integer) arguments[0]);
            case "progress" -> session.progress();
            case "catalogue" -> session.catalogue();
            default -> session.exclusively(() -> perform(method, arguments));
        };
    }

    List<SqlStatement> statements(@Nullable Object sql, boolean translatesEscapes) throws SQLException {
        if (!(sql instanceof String text)) {
            throw new SQLException("The SQL is null");
        }
        List<SqlStatement> statements = new ArrayList<>();
        for (SqlStatement statement : session.script(text).statements()) {
            String translated = translatesEscapes ? Escapes.translate(statement) : statement.text();
            statements.addAll(
                    translated.equals(statement.text())
                            ? List.of(statement)
                            : session.script(translated).statements());
        }
        return statements;
    }

    private boolean isValid(int timeoutSeconds) throws SQLException {
        if (timeoutSeconds < 0) {
            throw new SQLException("A timeout cannot be negative; zero means none");
        }
        return session.isValid();
    }

    private @Nullable Object perform(Method method, Object[] arguments) throws SQLException {
        if (session.isClosed()) {
            throw method.getName().equals("setClientInfo")
                    ? new SQLClientInfoException(CLOSED, Map.of())
                    : new SQLException(CLOSED, "08003");
        }
        switch (method.getName()) {
            case "setReadOnly" -> session.readOnly((Boolean) arguments[0]);
            case "setClientInfo" -> setClientInfo(arguments);
            case "setAutoCommit" -> setAutoCommit((Boolean) arguments[0]);
            case "commit" -> endTransaction("COMMIT");
            case "rollback" -> {
                if (arguments.length > 0) {
                    return forward(target(), method, arguments);
                }
                endTransaction("ROLLBACK");
            }
            default -> {
                return answer(method, arguments);
            }
        }
        return null;
    }

    private @Nullable Object answer(Method method, Object[] arguments) throws SQLException {
        return switch (method.getName()) {
            case "createStatement" -> new PlainStatementHandler(this, method, arguments).statement();
            case "prepareStatement" -> PreparedStatementHandler.prepare(this, method, arguments);
            case "getMetaData" -> new MetaDataHandler(this).proxy(DatabaseMetaData.class);
            case "createArrayOf" ->
                session.duckdb().createArrayOf((String) arguments[0], Parameters.exact((Object[]) arguments[1]));
            case "createStruct" ->
                session.duckdb().createStruct((String) arguments[0], Parameters.exact((Object[]) arguments[1]));
            case "unsavedWork" -> session.unsavedWork();
            case "getAutoCommit" -> session.autoCommit();
            case "script" -> session.script((String) arguments[0]);
            case "direct" -> new DirectStatement(session, (SqlStatement) arguments[0]);
            case "isReadOnly" -> session.readOnly() || session.duckdb().isReadOnly();
            case "getClientInfo" -> arguments.length == 0 ? clientInfo.clone() : clientInfo.get(arguments[0]);
            case "nativeSQL" ->
                statements(arguments[0], true).stream().map(SqlStatement::text).collect(joining("; "));
            default -> forward(target(), method, arguments);
        };
    }

    /** It is only kept: there is no server to tell. */
    private void setClientInfo(@Nullable Object[] arguments) {
        if (arguments[0] instanceof Properties all) {
            clientInfo.clear();
            clientInfo.putAll(all);
        } else if (arguments[0] instanceof String name) {
            clientInfo.compute(name, (_, _) -> arguments[1]);
        }
    }

    private void setAutoCommit(boolean on) throws SQLException {
        if (on && !session.autoCommit()) {
            endTransaction("COMMIT");
        }
        session.autoCommit(on);
    }

    private void endTransaction(String sql) throws SQLException {
        ResultSetHandler result = latestResult;
        // One that streams for its fetch size outlasts a commit, as one does that was read whole.
        if (result != null && result.isStreaming() && (session.streamsAlways() || sql.equals("ROLLBACK"))) {
            result.close();
        }
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
