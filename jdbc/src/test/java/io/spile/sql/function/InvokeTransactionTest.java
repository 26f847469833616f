package io.spile.sql.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.demo.server.FunctionModule;
import io.spile.demo.users.User;
import io.spile.jdbc.Sql;
import io.spile.rfc.FunctionDescription;
import io.spile.rfc.StructureType;
import io.spile.sql.WithDemo;
import io.spile.testing.FaultProxy;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

class InvokeTransactionTest extends WithDemo {
    private static final String COMMIT = "FROM sap_rfc_invoke('BAPI_TRANSACTION_COMMIT', {WAIT: 'X'})";
    private static final String BOOK = "FROM sap_rfc_invoke('BAPI_FLBOOKING_CREATEFROMDATA',"
            + " {BOOKING_DATA: {AIRLINEID: '%s', CONNECTID: '%s', FLIGHTDATE: DATE '%s', PASSNAME: '%s'}}%s)";

    private String[] flight;
    private String passenger;

    @BeforeEach
    void chooseFlight(TestInfo test) throws SQLException {
        if (flight == null) {
            flight = sql.row("SELECT CARRID, CONNID, FLDATE FROM sap_read_table('SFLIGHT') LIMIT 1")
                    .split("\\|");
        }
        passenger = "P" + test.getDisplayName().hashCode();
    }

    @Test
    void aBapiAndItsCommitShareASession() throws SQLException {
        sql.run("BEGIN");
        sql.run(book(""));
        assertThat(bookings()).isZero();
        sql.run(COMMIT);
        assertThat(live()).isEqualTo("1");
        sql.run("COMMIT");

        assertThat(bookings()).isOne();
        assertThat(live()).isEqualTo("0");
    }

    @Test
    void soTheyDoInATransactionOfJdbcWithStatementsPreparedBeforeIt() throws SQLException {
        try (PreparedStatement book = sql.connection().prepareStatement(book(""));
                PreparedStatement commit = sql.connection().prepareStatement(COMMIT)) {
            sql.connection().setAutoCommit(false);
            book.execute();
            sql.connection().rollback();
            book.execute();
            book.execute();
            commit.execute();
            sql.connection().commit();
        }

        assertThat(bookings()).isEqualTo(2);
    }

    @Test
    void nothingButTheCommitModuleSaves() throws SQLException {
        sql.run("BEGIN; " + book("") + "; ROLLBACK");
        sql.run("BEGIN; " + book("") + "; FROM sap_rfc_invoke('BAPI_TRANSACTION_ROLLBACK'); COMMIT");
        assertThat(callsOf("BAPI_TRANSACTION_COMMIT")).isZero();
        sql.run("BEGIN; " + COMMIT + "; COMMIT");

        assertThat(callsOf("BAPI_FLBOOKING_CREATEFROMDATA")).isEqualTo(2);
        assertThat(bookings()).isZero();
        assertThat(live()).isEqualTo("0");
    }

    @Test
    void aChangingBapiIsNotCalledOutsideATransactionExceptForATestRun() throws SQLException {
        assertRefused(book("")).hasMessageContainingAll("was not called", "BAPI_TRANSACTION_COMMIT");
        assertThat(callsOf("BAPI_FLBOOKING_CREATEFROMDATA")).isZero();

        String testRun = book("").replace("{BOOKING_DATA", "{TEST_RUN: true, BOOKING_DATA");
        sql.run("DESCRIBE " + book("") + "; " + testRun + "; BEGIN; " + testRun + "; COMMIT");
        assertThat(callsOf("BAPI_FLBOOKING_CREATEFROMDATA")).isEqualTo(2);
    }

    @Test
    void aCommitThatWouldDropItsWorkFails() throws SQLException {
        sql.run("CREATE TABLE posted (n INT)");
        assertRefused("BEGIN; INSERT INTO posted SELECT 1 " + book("") + "; COMMIT")
                .hasMessageContainingAll("BAPI_FLBOOKING_CREATEFROMDATA", "BAPI_TRANSACTION_COMMIT");
        assertThat(sql.rows("FROM posted")).isEmpty();

        sql.connection().setAutoCommit(false);
        sql.run(book("") + "; " + COMMIT + "; " + book(""));
        assertThatThrownBy(sql.connection()::commit).hasMessageContaining("BAPI_TRANSACTION_COMMIT");
        assertThat(bookings()).isOne();
    }

    @Test
    void aCommitThatWouldSaveNothingIsRefused() throws SQLException {
        assertRefused(COMMIT).hasMessageContaining("BEGIN");

        sql.run("BEGIN");
        assertRefused(COMMIT + " UNION ALL BY NAME SELECT AIRLINEID " + book(""))
                .hasMessageContaining("a statement of its own");
        sql.run("ROLLBACK");

        sql.secret("other", demo.logon(User.USER_POINT));
        sql.run("BEGIN");
        sql.run(book(", secret = 'demo'"));
        assertRefused("FROM sap_rfc_invoke('BAPI_TRANSACTION_COMMIT', secret = 'other')")
                .hasMessageContaining("another secret");

        assertThat(callsOf("BAPI_TRANSACTION_COMMIT")).isZero();
    }

    @Test
    void aLostSessionIsNotReplaced() throws SQLException {
        try (FaultProxy proxy = FaultProxy.to(demo.port())) {
            sql.secret("demo", proxy.reroute(demo.logon()));
            sql.run("BEGIN");
            sql.run(book(""));
            proxy.cutAll();

            assertRefused(COMMIT).hasMessageContainingAll("has ended", "discarded");
            assertThat(proxy.connections()).isOne();
            sql.run("ROLLBACK; BEGIN; " + book("") + "; " + COMMIT + "; COMMIT");
            assertThat(bookings()).isOne();
        }
    }

    @Test
    void closingTheConnectionEndsTheSession() throws SQLException {
        sql.run("BEGIN; " + book(""));
        sql.close();
        sql = Sql.open();

        assertThat(live()).isEqualTo("0");
    }

    @Test
    void aFailureThatThePathWouldHideIsAnError() throws SQLException {
        String failing = BOOK.formatted("XX", "1", "2026-01-01", passenger, "%s")
                .replace("{BOOKING_DATA", "{TEST_RUN: true, BOOKING_DATA");

        assertRefused(failing.formatted(", path = '/TICKET_PRICE'"))
                .hasMessageContainingAll("failure in RETURN", "Flight XX 0001 20260101 does not exist", "BC_IBF E055");
        assertThat(sql.row("SELECT TYPE " + failing.formatted(", path = '/RETURN'")))
                .isEqualTo("E");
        assertThat(sql.row("SELECT RETURN[1].TYPE " + failing.formatted(""))).isEqualTo("E");
    }

    @Test
    void soIsOneInAStructureButAWarningIsNot() throws SQLException {
        StructureType message = StructureType.builder("BAPIRETURN")
                .chars("TYPE", 1)
                .chars("MESSAGE", 220)
                .build();
        demo.addFunction(FunctionModule.of(
                FunctionDescription.builder("Z_REPORT")
                        .importing("TYPE", message.fields().getFirst().type())
                        .exporting("ES_RESULT", message)
                        .build(),
                call -> call.set("ES_RESULT", Map.of("TYPE", call.inputs().text("TYPE"), "MESSAGE", "Locked"))));
        String query = "FROM sap_rfc_invoke('Z_REPORT', '%s', path = '/ES_RESULT/MESSAGE')";

        assertRefused(query.formatted("A")).hasMessageContaining("failure in ES_RESULT: Locked");
        assertThat(sql.row(query.formatted("W"))).isEqualTo("Locked");
    }

    private String book(String more) {
        return BOOK.formatted(flight[0], flight[1], flight[2], passenger, more);
    }

    private int bookings() throws SQLException {
        return Integer.parseInt(
                sql.row("SELECT count(*) FROM sap_read_table('SBOOK') WHERE PASSNAME = '" + passenger + "'"));
    }

    private String live() throws SQLException {
        return sql.row("SELECT sap_rfc_live_connections()");
    }
}
