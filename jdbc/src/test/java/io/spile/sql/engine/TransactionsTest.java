package io.spile.sql.engine;

import static io.spile.spi.scan.ColumnType.Simple.BOOLEAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.jdbc.Sql;
import io.spile.spi.Scope;
import io.spile.spi.scan.Column;
import io.spile.sql.catalogue.Call;
import io.spile.sql.catalogue.SqlFunction;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass(name = "streaming: {0}")
@ValueSource(booleans = {false, true})
class TransactionsTest {
    @Parameter
    boolean streaming;

    private final List<String> events = new CopyOnWriteArrayList<>();
    private Sql sql;
    private Connection connection;

    private final class Held implements AutoCloseable {
        private final String name;

        Held(String name) {
            this.name = name;
            events.add("open " + name);
        }

        @Override
        public void close() {
            events.add("close " + name);
        }
    }

    @BeforeEach
    void connect() throws SQLException {
        sql = open();
        connection = sql.connection();
        sql.run("CREATE TABLE t (i INT PRIMARY KEY)");
    }

    @AfterEach
    void close() throws SQLException {
        sql.close();
    }

    @Test
    void aTransactionSharesItsResourceAndActsAfterItsCommit() throws SQLException {
        sql.run("BEGIN; FROM hold(); FROM confirm(); FROM hold()");
        assertThat(events).containsExactly("open session");
        sql.run("COMMIT");
        assertThat(events).containsExactly("open session", "confirmed", "close session");
    }

    @Test
    void rollbackDiscardsBoth() throws SQLException {
        sql.run("START TRANSACTION; FROM hold(); FROM confirm(); ROLLBACK; BEGIN; END TRANSACTION");
        assertThat(events).containsExactly("open session", "close session");
        assertThat(sql.row("FROM hold()")).isEqualTo("false");
    }

    @Test
    void jdbcTransactionsWorkTheSame() throws SQLException {
        connection.setAutoCommit(false);
        assertThat(sql.row("FROM hold()")).isEqualTo("true");
        sql.run("INSERT INTO t SELECT 1 FROM confirm()");
        connection.rollback();
        sql.run("INSERT INTO t SELECT 2 FROM confirm()");
        connection.commit();
        connection.commit();
        sql.run("INSERT INTO t VALUES (3)");
        connection.setAutoCommit(true);

        assertThat(events).containsExactly("open session", "close session", "confirmed");
        assertThat(sql.rows("FROM t")).containsExactly("2", "3");
        assertThat(sql.row("FROM hold()")).isEqualTo("false");
    }

    @Test
    void sqlAndJdbcMayEndEachOthersTransactions() throws SQLException {
        sql.run("BEGIN; INSERT INTO t VALUES (1)");
        connection.commit();
        connection.setAutoCommit(false);
        sql.run("INSERT INTO t VALUES (2); COMMIT; INSERT INTO t VALUES (3)");
        connection.rollback();
        assertThat(sql.rows("FROM t")).containsExactly("1", "2");
    }

    @Test
    void theCommitOfAFailedTransactionIsAnError() throws SQLException {
        sql.run("BEGIN; FROM hold(); INSERT INTO t SELECT 1 FROM confirm()");
        assertThatThrownBy(() -> sql.run("INSERT INTO t VALUES (1)")).hasMessageContaining("Constraint");
        assertThatThrownBy(() -> sql.run("COMMIT")).hasMessageStartingWith("Nothing was committed");
        assertThat(events).containsExactly("open session", "close session");
        assertThat(sql.rows("FROM t")).isEmpty();
    }

    @Test
    void aCommitThatLosesAConflictDoesNothingAfterwards() throws SQLException {
        try (Sql other = open()) {
            sql.run("BEGIN; FROM hold(); INSERT INTO t SELECT 1 FROM confirm()");
            other.run("INSERT INTO t VALUES (1)");
            assertThatThrownBy(() -> sql.run("COMMIT")).hasMessageContaining("Failed to commit");
        }
        assertThat(events).containsExactly("open session", "close session");
        assertThat(sql.row("FROM hold()")).isEqualTo("false");
    }

    @Test
    void outsideATransactionTheActionFollowsOnlyAStatementThatSucceeds() throws SQLException {
        assertThatThrownBy(() -> sql.rows("SELECT error('no ' || done) FROM confirm()"))
                .hasMessageContaining("no false");
        assertThat(events).isEmpty();
        sql.rows("FROM confirm()");
        sql.run("INSERT INTO t SELECT 1 FROM confirm()");
        assertThat(events).containsExactly("confirmed", "confirmed");
    }

    @Test
    void anActionThatFailsSaysThatTheCommitStands() throws SQLException {
        sql.run("BEGIN; INSERT INTO t SELECT 1 FROM fail_later()");
        assertThatThrownBy(() -> sql.run("COMMIT")).hasMessageContainingAll("is committed", "SAP is gone");
        assertThat(sql.rows("FROM t")).containsExactly("1");
    }

    @Test
    void eachScopeEndsWithItsOwner() throws SQLException {
        try (Sql other = open()) {
            sql.run("BEGIN; FROM hold(); FROM hold_all(); FROM hold_all(); SELECT 1");
            assertThat(events).filteredOn("close statement"::equals).hasSize(2);
            events.clear();
            sql.close();
            assertThat(events).containsExactly("close session", "close connection");
        }
        assertThat(events).endsWith("close database");
    }

    private Sql open() throws SQLException {
        return Sql.open(
                ":memory:transactions;jdbc_stream_results=" + streaming,
                function("hold", call -> call.transaction().ifPresent(scope -> hold(scope, "session"))),
                function("confirm", call -> call.afterCommit(() -> events.add("confirmed"))),
                function(
                        "fail_later",
                        call -> call.afterCommit(() -> {
                            throw new IllegalStateException("SAP is gone");
                        })),
                function("hold_all", call -> {
                    hold(call.runScope(), "statement");
                    hold(call.sessionScope(), "connection");
                    hold(call.sharedScope(), "database");
                }));
    }

    private void hold(Scope scope, String name) {
        scope.get(Held.class, () -> new Held(name));
    }

    /** Its one row tells whether a transaction is open. */
    private static SqlFunction function(String name, Consumer<Call> work) {
        return SqlFunction.named(name, "").rows(List.of(new Column("done", BOOLEAN)), call -> {
            work.accept(call);
            return List.of(List.of(call.transaction().isPresent()));
        });
    }
}
