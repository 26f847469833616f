package io.spile.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.StringReader;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBResultSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DriverTest {
    private static final String COUNTER = "SELECT sap_rfc_live_connections() >= 0";

    @Test
    void theDriverIsFoundAndNeverHandsOutDuckDbsObjectsUnasked() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:spile:", "ignored", "ignored");
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(COUNTER)) {
            assertThat(rows.getStatement()).isSameAs(statement);
            assertThat(statement.getConnection()).isSameAs(connection);
            assertThat(connection.getMetaData().getConnection()).isSameAs(connection);
            assertThat(connection.getMetaData().getURL()).isEqualTo("jdbc:spile:");
            assertThat(connection.getMetaData().getDriverVersion()).isEqualTo("0.1");
            assertThat(connection.unwrap(SpileConnection.class)).isSameAs(connection);
            assertThat(rows.unwrap(DuckDBResultSet.class)).isNotNull();
            assertThat(connection.isValid(5)).isTrue();
        }
    }

    @Test
    void theEndOfADayIsTextOrAClearError() throws SQLException {
        try (Sql sql = Sql.open();
                ResultSet rows = sql.connection().createStatement().executeQuery("SELECT TIME '24:00:00' AS ends")) {
            rows.next();
            assertThat(rows.getString("ends")).isEqualTo("24:00:00");
            assertThat(rows.wasNull()).isFalse();
            assertThatThrownBy(() -> rows.getObject(1))
                    .isInstanceOf(SQLException.class)
                    .hasMessageContaining("ends holds");
        }
    }

    @Test
    void theUrlTakesSettingsOfSpileAndOfDuckDb() throws SQLException {
        try (Sql sql = Sql.open(";threads=1; ERPL_TELEMETRY_KEY=it's;jdbc_auto_commit=false;")) {
            assertThat(sql.row("SELECT current_setting('threads'), current_setting('erpl_telemetry_key')"))
                    .isEqualTo("1|it's");
            assertThat(sql.connection().getAutoCommit()).isFalse();
        }
        assertThatThrownBy(() -> Sql.open(";demo")).hasMessageContaining("name=value");
        assertThatThrownBy(() -> Sql.open(";demo=ja")).hasMessageContaining("true or false");
        assertThatThrownBy(() -> Sql.open(";dmeo=true")).hasMessageContaining("dmeo");
    }

    @Test
    void theDemoHasItsOwnSecrets(@TempDir Path home) throws SQLException {
        try (Sql stored = Sql.open(";spile_home=" + home)) {
            stored.run("CREATE PERSISTENT SECRET prd (TYPE sap_rfc, DEST 'PRD')");
        }
        try (Sql sql = Sql.open(":memory:demo;demo=true;spile_home=" + home)) {
            assertThat(sql.row("SELECT name FROM duckdb_secrets()")).isEqualTo("demo");
            assertThat(sql.row("PRAGMA sap_rfc_ping")).isEqualTo("PONG");
            assertThatThrownBy(() -> sql.run("CREATE PERSISTENT SECRET (TYPE sap_rfc, DEST 'PRD')"))
                    .hasMessageContaining("stores no secrets");
            assertThatThrownBy(() -> Sql.open(":memory:demo")).hasMessageContaining("must agree on demo");
        }
    }

    @Test
    void aFileIsReleasedAndHoldsNothingOfSpiles(@TempDir Path folder) throws SQLException {
        String file = folder.resolve("a.duckdb").toString();
        try (Sql sql = Sql.open(file)) {
            sql.run("CREATE TABLE t AS SELECT 'ADD'::BICS_OPERATION AS op");
        }
        try (Sql readOnly = Sql.open(file + ";access_mode=read_only")) {
            assertThat(readOnly.row(COUNTER + " FROM t")).isEqualTo("true");
        }
        try (Connection stock = DriverManager.getConnection("jdbc:duckdb:" + file);
                Statement statement = stock.createStatement()) {
            assertThat(Sql.rows(statement.executeQuery("FROM t"))).containsExactly("ADD");
            assertThat(Sql.rows(statement.executeQuery("FROM duckdb_functions() WHERE NOT internal")))
                    .isEmpty();
        }
    }

    @Test
    void aDatabaseMayBeSharedWithTheStockDriver() throws SQLException {
        try (Connection stock = DriverManager.getConnection("jdbc:duckdb::memory:shared")) {
            for (int time = 0; time < 2; time++) {
                try (Sql sql = Sql.open(":memory:shared")) {
                    assertThat(sql.row(COUNTER)).isEqualTo("true");
                }
            }
            assertThatThrownBy(() -> stock.createStatement().execute(COUNTER)).hasMessageContaining("jdbc:spile:");
        }
    }

    @Test
    void aScriptGivesItsLastOutcomeAndStopsAtItsFirstError() throws SQLException {
        try (Sql sql = Sql.open();
                Statement statement = sql.connection().createStatement()) {
            assertThat(statement.executeUpdate("CREATE TABLE t (i INT); FROM t; INSERT INTO t VALUES (1), (2);"))
                    .isEqualTo(2);
            assertThat(statement.getResultSet()).isNull();
            assertThat(statement.getMoreResults()).isFalse();
            assertThat(statement.getUpdateCount()).isEqualTo(-1);
            assertThatThrownBy(() -> statement.execute("DELETE FROM t WHERE i = 1; FROM nowhere; DELETE FROM t"))
                    .hasMessageContaining("nowhere");
            assertThat(Sql.rows(statement.executeQuery("FROM t"))).containsExactly("2");
            assertThat(statement.execute("-- nothing")).isFalse();
        }
    }

    @Test
    void aPreparedStatementOutlivesAnError() throws SQLException {
        try (Sql sql = Sql.open();
                PreparedStatement query = sql.connection().prepareStatement("SELECT ?::VARCHAR, ?::VARCHAR::INT")) {
            query.setCharacterStream(1, new StringReader("kept"));
            query.setString(2, "x");
            assertThatThrownBy(query::executeQuery).hasMessageContaining("Conversion");
            query.setString(2, "2");
            assertThat(Sql.rows(query.executeQuery())).containsExactly("kept|2");
            assertThatThrownBy(() -> sql.connection().prepareStatement("FROM nowhere"))
                    .hasMessageContaining("nowhere");
        }
    }

    @Test
    void aBatchTakesEffectWholeOrNotAtAll() throws SQLException {
        try (Sql sql = Sql.open()) {
            sql.run("CREATE TABLE t (i INT PRIMARY KEY)");
            try (PreparedStatement insert = sql.connection().prepareStatement("INSERT INTO t VALUES (?)")) {
                assertThat(batch(insert, 1, 2)).containsExactly(1, 1);
                assertThatThrownBy(() -> batch(insert, 3, 1)).isInstanceOf(BatchUpdateException.class);
                sql.run("BEGIN");
                batch(insert, 4);
                sql.run("ROLLBACK");
            }
            assertThat(sql.connection().getAutoCommit()).isTrue();
            assertThat(sql.rows("FROM t")).containsExactly("1", "2");
        }
    }

    @Test
    void generatedKeysAndTheAppenderWork() throws SQLException {
        try (Sql sql = Sql.open();
                Statement statement = sql.connection().createStatement()) {
            sql.run("CREATE SEQUENCE ids START 7; CREATE TABLE t (id INT DEFAULT nextval('ids'), v INT)");
            assertThat(statement.executeUpdate("INSERT INTO t (v) VALUES (1)", new String[] {"id"}))
                    .isEqualTo(1);
            assertThat(Sql.rows(statement.getGeneratedKeys())).containsExactly("7");
            try (DuckDBAppender appender =
                    sql.connection().unwrap(DuckDBConnection.class).createAppender("t")) {
                appender.beginRow().append(8).append(2).endRow();
            }
            assertThat(sql.rows("FROM t")).containsExactly("7|1", "8|2");
        }
    }

    @Test
    void theTimeoutStopsDuckDbsOwnWorkToo() throws SQLException {
        try (Sql sql = Sql.open(";threads=1");
                Statement statement = sql.connection().createStatement()) {
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement.execute("SELECT sum(hash(range)) FROM range(100000000000000)"))
                    .isInstanceOf(SQLTimeoutException.class);
            statement.setQueryTimeout(0);
            statement.cancel();
            assertThat(Sql.rows(statement.executeQuery("SELECT 1"))).containsExactly("1");
        }
    }

    @Test
    void aStreamingResultHasTheConnectionToItselfUntilTheTransactionEnds() throws SQLException {
        try (Sql sql = Sql.open();
                Statement statement = sql.connection().createStatement()) {
            sql.run("SET jdbc_stream_results = true");
            sql.connection().setAutoCommit(false);
            ResultSet rows = statement.executeQuery("FROM range(100000000000000)");
            assertThatThrownBy(() -> sql.run("SELECT 1")).hasMessageContaining("still streaming");
            assertThat(rows.next()).isTrue();
            sql.connection().rollback();
            assertThatThrownBy(rows::next).isInstanceOf(SQLException.class);
            assertThat(Sql.rows(sql.connection().getMetaData().getCatalogs())).contains("memory");
        }
    }

    @Test
    void aStreamingStatementKeepsItsErrorsAndItsOutcomes() throws SQLException {
        String failing = "SELECT ('x' || range)::INT FROM range(3)";
        try (Sql sql = Sql.open(";jdbc_stream_results=true");
                Statement statement = sql.connection().createStatement();
                PreparedStatement prepared =
                        sql.connection().prepareStatement("SELECT (? || range)::INT FROM range(1)")) {
            assertThatThrownBy(() -> statement.execute(failing)).hasMessageContaining("'x0'");
            assertThatThrownBy(() -> statement.execute(failing + "; SELECT 1")).hasMessageContaining("'x0'");
            prepared.setString(1, "y");
            assertThatThrownBy(prepared::execute).hasMessageContaining("'y0'");
            prepared.setString(1, "4");
            assertThat(Sql.rows(prepared.executeQuery())).containsExactly("40");

            assertThat(statement.executeUpdate("CREATE TABLE t (k TEXT); INSERT INTO t VALUES ('a'), ('b')"))
                    .isEqualTo(2);
            assertThat(Sql.rows(statement.executeQuery("PIVOT t ON k"))).containsExactly("1|1");
            assertThat(Sql.rows(statement.executeQuery("DELETE FROM t WHERE k = 'a' RETURNING k")))
                    .containsExactly("a");
            assertThat(sql.rows("FROM t")).containsExactly("b");
        }
    }

    @Test
    void whatIsClosedSaysSo() throws SQLException {
        Sql sql = Sql.open();
        Statement statement = sql.connection().createStatement();
        sql.close();
        sql.close();
        assertThat(statement.isClosed()).isTrue();
        assertThatThrownBy(() -> statement.execute("SELECT 1")).isInstanceOf(SQLException.class);
        assertThatThrownBy(() -> sql.connection().prepareStatement("SELECT 1")).isInstanceOf(SQLException.class);
        statement.close();
    }

    private static int[] batch(PreparedStatement insert, int... values) throws SQLException {
        for (int value : values) {
            insert.setInt(1, value);
            insert.addBatch();
        }
        return insert.executeBatch();
    }
}
