package io.spile.sql.hana;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.spile.demo.hana.HanaStandIn;
import io.spile.testing.RealHana;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class HalfEmojiTest {
    @Test
    void isReplacedOutsideAKey() throws SQLException {
        assumeTrue(RealHana.logon().isEmpty(), "needs the stand-in");
        try (HanaSql hana = new HanaSql()) {
            hana.inHana("CREATE TABLE $S.T (K NVARCHAR(9) PRIMARY KEY, V NVARCHAR(9))");
            hana.inHana("INSERT INTO $S.T VALUES ('k#', '😀#')");
            hana.standIn.observe(new HanaStandIn.Observer() {
                @Override
                public String text(String stored) {
                    return stored.replace('#', '\uD83D');
                }
            });

            assertThat(hana.rows("SELECT V FROM hana_read_table('$S', 'T')")).containsExactly("😀\uFFFD");
            assertThatThrownBy(() -> hana.rows("FROM hana_read_table('$S', 'T')"))
                    .hasMessageContaining("key column K");
        }
    }
}
