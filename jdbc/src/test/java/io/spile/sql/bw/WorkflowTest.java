package io.spile.sql.bw;

import static org.assertj.core.api.Assertions.assertThat;

import io.spile.sql.WithDemo;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WorkflowTest extends WithDemo {
    @BeforeEach
    void begin() throws SQLException {
        sql.run("FROM sap_bics_begin('ZQ_SALES', id = 'q')");
        arrived.clear();
    }

    @Test
    void aStepTakesEffectOnceAndOnlyWhenItIsExecuted() throws SQLException {
        String step = "sap_bics_rows('q', '0D_NW_PROD')";
        sql.run("EXPLAIN FROM " + step + "; DESCRIBE FROM " + step + "; PREPARE later AS FROM " + step);
        sql.run("EXPLAIN FROM sap_bics_begin('0D_NW_C01', id = 'q')");
        assertThat(arrived).isEmpty();
        sql.run("DESCRIBE FROM sap_bics_rows('q', '0CALMONTH', return = 'RESULT')");

        assertThat(sql.row("SELECT a.state_version, a.state_rows.apply(lambda r: r.technical_name) FROM " + step
                        + " a, " + step + " b"))
                .isEqualTo("2|[0D_NW_CNTRY, 0D_NW_PROD]");
        assertThat(sql.rows("FROM sap_bics_rows('q', '0D_NW_PROD', op = 'REMOVE'::BICS_OPERATION, return = 'RESULT')"))
                .hasSize(6);
        assertThat(sql.row("SELECT len(state_rows) FROM sap_bics_describe(id = 'q', version = 3)"))
                .isEqualTo("1");
        assertRefused("FROM sap_bics_describe(id = 'q', version = 4)").hasMessageContaining("1 to 3");
    }

    @Test
    void aStepThatFailsChangesNothing() throws SQLException {
        assertRefused("FROM sap_bics_rows('q', '0CALMONTH', 'NONE')").hasMessageContaining("no characteristic 'NONE'");
        assertRefused("FROM sap_bics_filter('q', '0D_NW_NETV', 1)").hasMessageContaining("is a key figure");
        assertRefused("FROM sap_bics_filter('q', '0D_NW_CNTRY', 'GERMANY', return = 'RESULT')")
                .hasMessageContaining("invalid");
        assertRefused("FROM sap_bics_filter('q', '0CALYEAR', '2026', op = 'REMOVE')")
                .hasMessageContaining("last member");
        assertRefused("FROM sap_bics_set_char_prop('q', '0CALYEAR', 'SORT', 'UP')")
                .hasMessageContaining("'ASC', 'DESC', 'NONE'");
        assertRefused("FROM sap_bics_result('other')").hasMessageContaining("sap_bics_begin");

        assertThat(sql.row("SELECT state_version FROM sap_bics_rows('q', '0CALYEAR')"))
                .isEqualTo("2");
    }

    @Test
    void filtersAreSetExtendedReducedAndCleared() throws SQLException {
        assertThat(firstColumnAfter("filter('q', '0D_NW_CNTRY', 'DE', 'FR', op = 'SET')"))
                .isEqualTo("DE FR SUMME");
        assertThat(firstColumnAfter("filter('q', '0D_NW_CNTRY', 'US')")).isEqualTo("DE FR US SUMME");
        assertThat(firstColumnAfter("filter('q', '0D_NW_CNTRY', 'DE', 'US', op = 'REMOVE')"))
                .isEqualTo("FR");
        assertThat(firstColumnAfter("filter('q', '0D_NW_CNTRY')")).isEqualTo("DE FR GB JP US SUMME");
        assertThat(firstColumnAfter("filter('q', '0D_NW_CNTRY', 'GB', op = 'REMOVE')"))
                .isEqualTo("DE FR JP US SUMME");
        assertThat(firstColumnAfter("rows('q', '0CALYEAR', op = 'SET')")).isEqualTo("2026");
        assertThat(firstColumnAfter("filter('q', '0CALYEAR', 2025)")).isEqualTo("2025 2026 SUMME");
    }

    @Test
    void propertiesChangeDisplayOrderAndTotals() throws SQLException {
        sql.run("FROM sap_bics_filter('q', '0D_NW_CNTRY', 'DE', 'FR')");

        assertThat(firstColumnAfter("set_char_prop('q', '0D_NW_CNTRY', 'SORT', 'DESC')"))
                .isEqualTo("FR DE SUMME");
        assertThat(sql.rows("SELECT #1 FROM sap_bics_result('q', totals = false)"))
                .containsExactly("FR", "DE");
        sql.run(
                "FROM sap_bics_set_char_prop('q', '0D_NW_CNTRY', 'display', 'text'); FROM sap_bics_set_char_prop('q', '0D_NW_CNTRY', 'SORT', 'ASC')");
        assertThat(sql.rows("SELECT #1, is_total FROM sap_bics_result('q')"))
                .containsExactly("France|false", "Germany|false", "Overall Result|true");
        assertThat(
                        sql.row(
                                "SELECT unnest(state_rows[1]) FROM sap_bics_set_char_prop('q', '0D_NW_CNTRY', 'TOTALS', 'HIDE')"))
                .isEqualTo("Country|0D_NW_CNTRY|TEXT|HIDE|ASC");
        assertThat(sql.rows("FROM sap_bics_result('q')")).hasSize(2);
    }

    @Test
    void aCrossTabJoinsItsMembersAndAnEmptyResultKeepsItsRowColumns() throws SQLException {
        sql.run(
                "FROM sap_bics_filter('q', '0CALYEAR'); FROM sap_bics_columns('q', '0D_NW_NETV', '0CALYEAR', op = 'SET')");

        assertThat(columnsOf("sap_bics_result('q')"))
                .containsExactly(
                        "0D_NW_CNTRY VARCHAR",
                        "0D_NW_CNTRY_HIER_LEVEL INTEGER",
                        "0D_NW_NETV_2025 DOUBLE",
                        "0D_NW_NETV_2026 DOUBLE",
                        "0D_NW_NETV_SUMME DOUBLE",
                        "is_total BOOLEAN");
        sql.run("FROM sap_bics_filter('q', '0D_NW_CNTRY', 'XX', id = 'none')");
        assertThat(sql.rows("SELECT \"0D_NW_CNTRY\" FROM sap_bics_result('none')"))
                .isEmpty();
        assertThat(sql.rows("FROM sap_bics_result('q')")).isNotEmpty();
    }

    @Test
    void aStateKeepsItsVariablesAndItsSecretButNoConnection() throws SQLException {
        sql.run("FROM sap_bics_begin('ZQ_SALES', id = 'q', variables = {'ZVAR_CNTRY': 'JP'})");
        sql.secret("another", demo.logon());

        assertThat(firstColumnAfter("rows('q', '0CALYEAR')")).isEqualTo("JP");
        assertThat(callsOf("BICS_PROV_CLOSE")).isEqualTo(3 * callsOf("BICS_PROV_OPEN"));
        assertThat(sql.row("SELECT sap_rfc_live_connections()")).isEqualTo("0");
    }

    private String firstColumnAfter(String step) throws SQLException {
        sql.run("FROM sap_bics_" + step);
        return String.join(" ", sql.rows("SELECT #1 FROM sap_bics_result('q')"));
    }
}
