package io.spile.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.duckdb.Numbers.Then;
import io.spile.jdbc.Sql;
import io.spile.spi.scan.Batch;
import io.spile.sql.catalogue.SqlFunction;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import org.duckdb.DuckDBConnection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass(name = "streaming: {0}")
@ValueSource(booleans = {false, true})
class ScanLifecycleTest {
    private static final int ENDLESS = Integer.MAX_VALUE;
    /** More than DuckDB reads ahead of a streaming result. */
    private static final int MANY = 800;

    @Parameter
    boolean streaming;

    private volatile Numbers numbers;
    private Sql sql;
    private Statement statement;

    @BeforeEach
    void open() throws SQLException {
        sql = Sql.open(
                ";jdbc_stream_results=" + streaming,
                SqlFunction.named("numbers", "").table(_ -> numbers));
        statement = sql.connection().createStatement();
    }

    @AfterEach
    void nothingIsLeftOpenAndTheConnectionStillWorks() throws SQLException {
        try (Sql closing = sql) {
            assertThat(numbers.openScans).hasValue(0);
            statement.close();
            assertThat(sql.row("SELECT 42")).isEqualTo("42");
            assertThat(Thread.currentThread().isInterrupted()).isFalse();
        }
    }

    @Test
    void rowsKeepTheirOrder() throws SQLException {
        numbers = new Numbers(100, Then.END);
        sql.run("SET threads = 4; CREATE TABLE copied AS FROM numbers()");
        assertThat(sql.row("SELECT count(*), count(*) FILTER (n <> rowid) FROM copied"))
                .isEqualTo("204800|0");

        ResultSet rows = statement.executeQuery("FROM numbers()");
        long expected = 0;
        while (rows.next() && rows.getLong(1) == expected) {
            expected++;
        }
        assertThat(expected).isEqualTo(100L * Batch.MAX_ROWS);
    }

    @Test
    void aLimitEndsTheScanAfterOneBatch() throws SQLException {
        numbers = new Numbers(ENDLESS, Then.END);
        assertThat(sql.rows("FROM numbers() LIMIT 2")).containsExactly("0", "1");
        assertThat(numbers.batchesRead).hasValue(1);
    }

    @Test
    void maxRowsEndsItToo() throws SQLException {
        numbers = new Numbers(ENDLESS, Then.END);
        statement.setMaxRows(2);
        assertThat(Sql.rows(statement.executeQuery("FROM numbers() -- the first rows")))
                .containsExactly("0", "1");
        assertThat(numbers.batchesRead).hasValue(1);
        assertThat(Sql.rows(statement.executeQuery("FROM numbers() LIMIT 5"))).containsExactly("0", "1");
    }

    @Test
    void theLastOfMaxRowsFreesTheConnection() throws SQLException {
        numbers = new Numbers(ENDLESS, Then.END);
        statement.setMaxRows(2);
        assertThat(drain(statement.executeQuery("FROM numbers() LIMIT 5"))).isEqualTo(2);
        assertThat(sql.row("SELECT 1")).isEqualTo("1");
    }

    @Test
    void aFilterThatRejectsWholeBatchesDoesNotEndIt() throws SQLException {
        numbers = new Numbers(5, Then.END);
        assertThat(sql.rows("FROM numbers() WHERE n % 10000 = 1")).containsExactly("1", "10001");
    }

    @Test
    void aPreparedScanRunsAfreshEachTime() throws SQLException {
        numbers = new Numbers(2, Then.END);
        try (PreparedStatement count = sql.connection().prepareStatement("SELECT count(*) FROM numbers()")) {
            assertThat(numbers.batchesRead).hasValue(0);
            assertThat(Sql.rows(count.executeQuery())).containsExactly("4096");
            assertThat(Sql.rows(count.executeQuery())).containsExactly("4096");
        }
    }

    @Test
    void aLateFailureIsOneClearMessageAndNeverTheEndOfTheRows() {
        numbers = new Numbers(MANY, Then.FAIL);
        assertThatThrownBy(() -> drain(statement.executeQuery("FROM numbers()")))
                .isInstanceOf(SQLException.class)
                .hasMessage("The system hung up");
    }

    @Test
    void anEarlyFailureIsAsClear() {
        numbers = new Numbers(0, Then.FAIL);
        assertThatThrownBy(() -> sql.rows("FROM numbers()")).hasMessage("The system hung up");
    }

    @Test
    void anErrorOfDuckDbClosesTheScan() {
        numbers = new Numbers(ENDLESS, Then.END);
        assertThatThrownBy(() -> sql.rows("SELECT sum(if(n = 5000, error('Not 5000'), n)) FROM numbers()"))
                .hasMessageContaining("Not 5000");
    }

    @Test
    void cancelStopsAScanThatHangs() throws Exception {
        numbers = new Numbers(MANY, Then.HANG);
        FutureTask<Long> query = inBackground("FROM numbers()");
        numbers.hanging.await();
        assertThat(sql.connection().progress()).hasValue(MANY / (MANY + 1.0));
        statement.cancel();

        assertThatThrownBy(query::get).cause().hasMessage("The statement was cancelled");
        assertThat(Sql.rows(statement.executeQuery("SELECT 1"))).containsExactly("1");
    }

    @Test
    void theTimeoutStopsAScanThatHangs() throws SQLException {
        numbers = new Numbers(1, Then.HANG);
        statement.setQueryTimeout(1);
        assertThatThrownBy(() -> drain(statement.executeQuery("FROM numbers()")))
                .isInstanceOf(SQLTimeoutException.class);
    }

    @Test
    void closingTheConnectionStopsAScanThatHangs() throws Exception {
        numbers = new Numbers(1, Then.HANG);
        FutureTask<Long> query = inBackground("SELECT sum(n) FROM numbers()");
        numbers.hanging.await();
        sql.close();

        assertThatThrownBy(query::get).cause().isInstanceOf(SQLException.class);
        open();
    }

    @Test
    void aResultThatIsClosedEarlyLeavesItsTransactionWhole() throws SQLException {
        numbers = new Numbers(MANY, streaming ? Then.HANG : Then.END);
        sql.run("BEGIN; CREATE TABLE kept AS SELECT 1");
        try (ResultSet rows = statement.executeQuery("FROM numbers()")) {
            assertThat(rows.next()).isTrue();
        }
        sql.run("COMMIT");
        assertThat(sql.row("FROM kept")).isEqualTo("1");
    }

    @Test
    void aWindowReadsItsSourceOnce() throws SQLException {
        numbers = new Numbers(1, Then.END);
        assertThat(sql.rows("SELECT n, count(*) OVER (PARTITION BY n % 2) FROM numbers()"))
                .hasSize(Batch.MAX_ROWS);
        assertThat(numbers.batchesRead).hasValue(1);
    }

    @Test
    void duckDbLetsGoOfEveryObject() throws SQLException {
        numbers = new Numbers(1, Then.FAIL);
        int before = Pinned.count();
        for (String query : List.of("FROM numbers() LIMIT 1", "EXPLAIN FROM numbers()", "FROM numbers() LIMIT 0")) {
            sql.rows(query);
        }
        assertThatThrownBy(() -> sql.rows("FROM numbers()")).isInstanceOf(SQLException.class);
        sql.run("SELECT 1");
        assertThat(Pinned.count()).isEqualTo(before);
    }

    @Test
    void theDriverKeepsNothingOfAFailedStatement() throws SQLException {
        numbers = new Numbers(1, Then.FAIL);
        sql.run("BEGIN");
        assertThatThrownBy(() -> sql.rows("FROM numbers()")).isInstanceOf(SQLException.class);
        assertThatThrownBy(() -> sql.run("COMMIT")).isInstanceOf(SQLException.class);
        assertThatThrownBy(() -> sql.run("COMMIT")).isInstanceOf(SQLException.class);
        DuckDBConnection duckdb = sql.connection().unwrap(DuckDBConnection.class);
        assertThat(DriverInternals.get(duckdb, "pendingQueries", Set.class).size())
                .isZero();
    }

    private FutureTask<Long> inBackground(String query) {
        FutureTask<Long> task = new FutureTask<>(() -> drain(statement.executeQuery(query)));
        Thread.ofPlatform().start(task);
        return task;
    }

    private static long drain(ResultSet rows) throws SQLException {
        long count = 0;
        while (rows.next()) {
            count++;
        }
        return count;
    }
}
