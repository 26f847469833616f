package io.spile.connectors.odp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.connectors.table.ReadOptions;
import io.spile.connectors.table.TableSource;
import io.spile.demo.DemoOptions;
import io.spile.demo.DemoSystem;
import io.spile.demo.odq.Provider.Deltas;
import io.spile.rfc.RfcConnection;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.Rows;
import io.spile.spi.scan.Source;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OdpValuesTest {
    private static DemoSystem demo;
    private static OdpSystem odp;

    @BeforeAll
    static void start() {
        demo = DemoSystem.start(DemoOptions.defaults());
        demo.queues().add(new io.spile.demo.odq.Provider("ABAP_CDS", "ZINVALID$E", "", "ZINVALID", Deltas.NONE));
        odp = Intercepted.system(demo.logon(), RfcConnection::call);
    }

    @AfterAll
    static void stop() {
        demo.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyTypeArrivesAsFromATableRead(boolean exactText) {
        ReadOptions.Values values = new ReadOptions.Values(false, exactText, false, false);
        Source table = TableSource.open(
                odp.rfc(), "ZTYPES", new ReadOptions(List.of(), "", 0, "", values, ReadOptions.DEFAULT.transport()));
        Source provider = full("ZTYPES$E", values);
        assertThat(provider.columns()).startsWith(table.columns().toArray(Column[]::new));

        List<List<Object>> expected = Rows.of(table);
        List<List<Object>> actual = Rows.of(provider);
        assertThat(actual).hasSameSizeAs(expected);
        for (int row = 0; row < expected.size(); row++) {
            for (int column = 0; column < table.columns().size(); column++) {
                String name = table.columns().get(column).name();
                assertThat(actual.get(row).get(column))
                        .as("%s in row %d", name, row)
                        .isEqualTo(asOdpGivesIt(name, expected.get(row).get(column)));
            }
        }
    }

    @Test
    void aValueThatIsNoneNamesItsRowAndTheWayOut() {
        assertThatThrownBy(() -> Rows.of(full("ZINVALID$E", ReadOptions.Values.DEFAULT)))
                .hasMessageContainingAll("ZINVALID$E", "DATS", "ID = '0002'", "2023-02-31", "spile_invalid_as_null");
        assertThatThrownBy(() -> Rows.of(full("ZINVALID$E", new ReadOptions.Values(false, false, true, false))))
                .hasMessageContainingAll("D34N", "ID = '0004'", "spile_exact_text");

        List<List<Object>> rows = Rows.of(full("ZINVALID$E", new ReadOptions.Values(false, true, true, false)));
        assertThat(rows.get(2).subList(2, 5)).containsExactly(null, null, "4 A");
        assertThat(rows.get(3).get(5)).isEqualTo("1E+40");
    }

    /** Empty text is NULL, and an LRAW has its whole length. */
    private static Object asOdpGivesIt(String column, Object value) {
        if (column.contains("LRAW")) {
            int length = demo.definition("ZTYPES").field(column).orElseThrow().length();
            return value instanceof Long ? value : Arrays.copyOf(value == null ? new byte[0] : (byte[]) value, length);
        }
        return "".equals(value) ? null : value;
    }

    private static Source full(String name, ReadOptions.Values values) {
        return OdpSource.full(
                odp,
                odp.describe(new ProviderName("ABAP_CDS", name)),
                new OdpOptions(List.of(), List.of(), values, 1, 0));
    }
}
