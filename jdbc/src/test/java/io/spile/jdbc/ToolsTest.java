package io.spile.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBResultSet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What SQL editors, pools and frameworks do with any driver. */
class ToolsTest {
    private static final String ENDLESS = "FROM range(100000000000000)";

    private Sql sql;
    private Connection connection;

    @BeforeEach
    void open() throws SQLException {
        sql = Sql.open();
        connection = sql.connection();
    }

    @AfterEach
    void close() throws SQLException {
        sql.close();
    }

    @Test
    void aFetchSizeGivesTheFirstRowsBeforeTheLastAreRead() throws SQLException {
        ResultSet rows = fetching(10).executeQuery(ENDLESS);

        assertThat(rows.next()).isTrue();
        assertThat(connection.isValid(1)).isTrue();
        assertThat(connection.getCatalog()).isEqualTo("memory");
        assertThat(rows.getLong(1)).isZero();
        assertThat(rows.getStatement().getFetchSize()).isEqualTo(10);
        rows.close();
        assertThat(sql.row("SELECT current_setting('jdbc_stream_results')")).isEqualTo("false");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 11, 12, 5000, 29_999})
    void otherStatementsAndACommitMayComeBetweenItsRows(int before) throws SQLException {
        connection.setAutoCommit(false);
        ResultSet rows = fetching(10).executeQuery("SELECT range, [range] FROM range(30000)");

        for (int row = 0; row < 30_000; row++) {
            assertThat(rows.next()).isTrue();
            if (row == before) {
                assertThat(Sql.rows(connection.getMetaData().getCatalogs())).contains("memory");
                connection.commit();
            }
            assertThat(rows.getInt(1) + rows.getString(2)).isEqualTo(row + "[" + row + "]");
        }
        assertThat(rows.next()).isFalse();
    }

    @Test
    void anErrorAmongTheRowsThatWereReadAheadIsNotTakenForTheEnd() throws SQLException {
        ResultSet rows = fetching(10)
                .executeQuery("SELECT if(range < 60000, repeat('x', 500) || range, error('late')) FROM range(70000)");

        assertThat(sql.row("SELECT 1")).isEqualTo("1");
        assertThatThrownBy(rows::next).hasMessageContaining("late");
        assertThatThrownBy(rows::next).hasMessageContaining("late");
    }

    @Test
    void aFetchSizeCostsNoChangeItsEffect() throws SQLException {
        sql.run("CREATE TABLE t (i INT)");
        connection.setAutoCommit(false);
        try (Statement statement = fetching(1)) {
            statement.execute("INSERT INTO t FROM range(9000) RETURNING i");
            statement.executeQuery(ENDLESS).next();
        }
        connection.commit();

        assertThat(sql.row("SELECT count(*) FROM t")).isEqualTo("9000");
    }

    @Test
    void duckDbsOwnObjectsLoseNoRowToAFetchSize() throws SQLException {
        sql.run("CREATE TABLE t (i BIGINT)");
        try (ResultSet rows = fetching(10).executeQuery("FROM range(5000)")) {
            assertThat(Sql.rows(rows.unwrap(DuckDBResultSet.class))).hasSize(5000);
        }
        ResultSet rows = fetching(10).executeQuery("SELECT range, ''::BLOB, MAP {1: [2]} FROM range(5000)");
        assertThat(connection.getMetaData().getDatabaseProductVersion()).isNotEmpty();
        assertThatThrownBy(() -> rows.unwrap(DuckDBResultSet.class)).hasMessageContaining("read ahead");
        assertThat(rows.next()).isTrue();
        assertThat(rows.getBytes(2)).isEmpty();

        ResultSet copied = fetching(10).executeQuery("FROM range(5000)");
        try (DuckDBAppender appender = connection.unwrap(DuckDBConnection.class).createAppender("t")) {
            while (copied.next()) {
                appender.beginRow().append(copied.getLong(1)).endRow();
            }
        }
        assertThat(sql.row("SELECT count(*) FROM t")).isEqualTo("5000");
    }

    @Test
    void aMissingTableHasTheClassOfStatesThatToolsLookFor() {
        assertThatThrownBy(() -> sql.run("FROM nowhere"))
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState()).startsWith("42"));
    }

    @Test
    void aLockedConfigurationOnlyKeepsResultsFromStreaming() throws SQLException {
        sql.run("SET lock_configuration = true");

        assertThat(Sql.rows(fetching(1).executeQuery("FROM range(3)"))).hasSize(3);
    }

    @Test
    void aConnectionIsValidUntilItIsClosed() throws SQLException {
        sql.run("SET jdbc_stream_results = true");
        try (ResultSet rows = connection.createStatement().executeQuery(ENDLESS)) {
            assertThat(connection.isValid(1)).isTrue();
            assertThat(rows.next()).isTrue();
        }
        assertThat(connection.isValid(0)).isTrue();
        connection.close();
        assertThat(connection.isValid(1)).isFalse();
    }

    @Test
    void aReadOnlyConnectionBeginsReadOnlyTransactions() throws SQLException {
        sql.run("CREATE TABLE t (i INT)");
        connection.setReadOnly(true);
        connection.setAutoCommit(false);

        assertThat(connection.isReadOnly()).isTrue();
        assertThatThrownBy(() -> sql.run("INSERT INTO t VALUES (1)")).hasMessageContaining("read-only");
        connection.rollback();
        connection.setReadOnly(false);
        assertThat(sql.row("INSERT INTO t VALUES (1) RETURNING i")).isEqualTo("1");
    }

    @Test
    void propertiesForOtherDriversArePassedOverButSlipsAreNot() throws SQLException {
        Properties properties = new Properties();
        properties.putAll(Map.of(
                "ApplicationName",
                "Editor",
                "loginTimeout",
                "5",
                "oracle.jdbc.x",
                "1",
                "readOnly",
                "true",
                "Threads",
                "1"));
        try (Sql other = new Sql(new SpileDriver().connect("jdbc:spile:;application_name=x", properties))) {
            assertThat(other.row("SELECT current_setting('threads')")).isEqualTo("1");
            assertThat(other.connection().isReadOnly()).isTrue();
            other.connection().setClientInfo("ApplicationName", "Editor");
            assertThat(other.connection().getClientInfo("ApplicationName")).isEqualTo("Editor");
        }
        assertThatThrownBy(() -> Sql.open(";acess_mode=read_only")).hasMessageContaining("acess_mode");
        assertThatThrownBy(() -> Sql.open(";accessMode=read_only")).hasMessageContaining("Write access_mode");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '"', textBlock = """
            SELECT {d '2026-01-31'} + 1, typeof({D'2026-01-31'}) => 2026-02-01|DATE
            SELECT {t '23:59:59'}, TIMESTAMP '2026-01-31 10:00:00'={ts '2026-01-31 10:00:00.0'} => 23:59:59|true
            SELECT {fn ucase({fn left('spile', 2)})}, {fn log({fn exp(2)})} => SP|2.0
            SELECT 'a_b' LIKE 'a!_b' {escape '!'} FROM range(9) {limit 1 offset 2} => true
            SELECT b.i FROM {oj range(1) a(i) LEFT OUTER JOIN range(0) b(i) ON a.i = b.i} => null
            SELECT {d: '2026-01-31'}.d, {fn: 1}.fn, '{d ''x''}' /* {fn no()} */ => 2026-01-31|1|{d 'x'}
            SELECT {fn current_timestamp()} = {fn now()}, {fn current_date} = {fn curdate()} => true|true
            SELECT {due: {d '2026-01-31'}}.due => 2026-01-31
            """)
    void escapesAreTranslatedAndStructsAreNot(String query, String row) throws SQLException {
        assertThat(sql.row(query)).isEqualTo(row);
        assertThat(Sql.rows(connection.prepareStatement(query).executeQuery())).containsExactly(row);
    }

    @Test
    void aFunctionThatMeansSomethingElseInDuckDbIsRefused() throws SQLException {
        assertThatThrownBy(() -> sql.run("SELECT {fn dayofweek({d '2026-01-31'})}"))
                .isInstanceOf(SQLFeatureNotSupportedException.class);
        Statement verbatim = connection.createStatement();
        verbatim.setEscapeProcessing(false);
        assertThatThrownBy(() -> verbatim.execute("SELECT {d '2026-01-31'}")).hasMessageContaining("syntax error");
    }

    @ParameterizedTest
    @ValueSource(strings = {"connection", "statement"})
    void anotherThreadMayCloseAtAnyMoment(String closed) throws Exception {
        Random random = new Random(15);
        try (Sql _ = Sql.open(":memory:closing")) {
            for (int trial = 0; trial < 40; trial++) {
                try (Connection used = Sql.open(":memory:closing;jdbc_stream_results=" + (trial % 3 == 0))
                        .connection()) {
                    PreparedStatement query = used.prepareStatement("FROM range(5000)");
                    query.setFetchSize(trial % 2);
                    FutureTask<SQLException> reader = new FutureTask<>(() -> readUntilItFails(query));
                    Thread.ofPlatform().start(reader);
                    LockSupport.parkNanos(random.nextLong(5_000_000));
                    (closed.equals("connection") ? used : query).close();
                    assertThat(reader.get().getMessage()).containsPattern("closed|cancelled");
                }
            }
        }
    }

    private static SQLException readUntilItFails(PreparedStatement query) {
        try {
            while (true) {
                assertThat(Sql.rows(query.executeQuery())).hasSize(5000);
                query.getFetchDirection();
            }
        } catch (SQLException e) {
            return e;
        }
    }

    private Statement fetching(int rows) throws SQLException {
        Statement statement = connection.createStatement();
        statement.setFetchSize(rows);
        return statement;
    }
}
