package io.spile.sql.hana;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.spile.testing.RealHana;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class CalculationViewTest {
    @Test
    void fewerColumnsGiveTheSameRows() throws SQLException {
        assumeTrue(RealHana.logon().isEmpty(), "needs the stand-in");
        try (HanaSql hana = new HanaSql()) {
            assertThat(hana.rows("FROM hana_query('SELECT AMOUNT FROM _SYS_BIC.\"demo/ORDER_CUBE\"')"))
                    .hasSize(1);

            for (String query : List.of(
                    "SELECT count(*) FROM %s",
                    "SELECT max(AMOUNT) FROM %s", "SELECT AMOUNT, UPDATED FROM %s WHERE UPDATED = 2 ORDER BY ALL")) {
                assertThat(hana.rows(query.formatted("hana_read_table('_SYS_BIC', 'demo/ORDER_CUBE')")))
                        .isEqualTo(hana.rows(query.formatted("hana_read_table('DEMO', 'ORDERS')")));
            }
        }
    }
}
