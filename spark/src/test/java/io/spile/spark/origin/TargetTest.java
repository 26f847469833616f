package io.spile.spark.origin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.sources.odp.Filter;
import io.spile.sources.rfc.Range;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TargetTest {
    private static final Map<String, String> TABLE = Map.of(
            "table", "scarr", "ASHOST", "127.0.0.1", "sysnr", "00", "client", "001", "user", "U", "password", "hush");

    @ParameterizedTest
    @CsvSource({
        "passwd, hush, Call it password",
        "mysapsso2, hush, Call it mysapsso2_secret",
        "saprouter, /H/127.0.0.1/W/hush, Call it saprouter_secret",
        "url, http://127.0.0.1/x, exactly one",
        "expand, Flights, no option expand",
        "connections, 17, 1 to 16",
        "max_rows, -1, a whole number",
        "amounts, true, stored or actual"
    })
    void mistakesAreNamedWithoutACredential(String option, String value, String message) {
        assertThatThrownBy(() -> table(option, value))
                .hasMessageContaining(message)
                .hasMessageNotContaining("hush");
    }

    @Test
    void usersOfOneSystemShareItsCountAndShowNoCredential() {
        Target other = table("user", "OTHER");
        Target routed = table("saprouter_secret", "/H/127.0.0.1/W/hush");
        assertThat(other.system())
                .isEqualTo(routed.system())
                .isNotEqualTo(table("sysnr", "01").system());
        Target odata = Target.of(new Options(Map.of("url", "http://127.0.0.1/x", "password", "hush")));
        assertThat(routed + " " + odata).doesNotContain("hush");
    }

    @Test
    void filtersHaveTheDefaultsOfSql() {
        assertThat(OdpFilters.parse("""
                        [{"fieldname": "A", "LOW": "1"}, {"FIELDNAME": "B", "SIGN": "E", "LOW": "1", "HIGH": "2"}]"""))
                .containsExactly(new Filter("A", Range.of("1")), new Filter("B", new Range("E", "BT", "1", "2")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{}", "[1]", "[] x", "[{\"FIELDNAME\": \"A\", \"LOW\": \"1\", \"HI\": \"2\"}]"})
    void otherFiltersAreRefused(String json) {
        assertThatThrownBy(() -> OdpFilters.parse(json)).hasMessageContaining("JSON list");
    }

    private static Target table(String option, String value) {
        Map<String, String> given = new HashMap<>(TABLE);
        given.put(option, value);
        Options options = new Options(given);
        Target target = Target.of(options);
        assertThat(options.connections()).isPositive();
        options.refuseUnknown();
        return target;
    }
}
