package io.spile.sql.odata;

import static io.spile.sql.odata.Gateways.V2;
import static io.spile.sql.odata.Gateways.V4;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.demo.DemoOptions;
import io.spile.demo.DemoSystem;
import io.spile.demo.gateway.Request;
import io.spile.jdbc.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ODataSqlTest {
    static DemoSystem demo;
    static Sql sql;
    static String origin;

    @BeforeAll
    static void start() throws SQLException {
        demo = DemoSystem.start(DemoOptions.defaults());
        origin = demo.gateway().url();
        sql = Gateways.open("", origin);
        sql.secret("rfc", demo.logon());
    }

    @AfterAll
    static void stop() throws SQLException {
        sql.close();
        demo.close();
    }

    static List<Request> reads() {
        return demo.gateway().takeRequests().stream()
                .filter(request -> !request.path().endsWith("$metadata"))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {V2, V4})
    void givesTheRowsThatRfcGives(String service) throws SQLException {
        String amounts = "SELECT * REPLACE (Price::DECIMAL(15,2) AS Price, Paymentsum::DECIMAL(17,2) AS Paymentsum) ";
        assertThat(sql.rows(amounts + "FROM odata_read('" + origin + service + "/Flights')"))
                .isNotEmpty()
                .isEqualTo(sql.rows("SELECT * EXCLUDE MANDT FROM sap_read_table('SFLIGHT')"));
        assertThat(sql.rows("FROM odata_read('" + service + "/Connections', max_page_size := 5)"))
                .isEqualTo(sql.rows("SELECT * EXCLUDE MANDT FROM sap_read_table('SPFLI')"));
    }

    @Test
    void sendsTheColumnsAndFiltersThatTheServiceAllows() throws SQLException {
        reads();
        sql.rows("SELECT Seatsocc FROM odata_read('" + V2
                + "/Flights') WHERE Carrid = 'LH' AND Fldate >= '2026-01-01' AND SeatsoccF > 1");
        Request request = reads().getFirst();
        assertThat(request.option("$filter").split(" and "))
                .containsExactlyInAnyOrder("Carrid eq 'LH'", "Fldate ge datetime'2026-01-01T00:00:00'");
        assertThat(request.option("$select").split(","))
                .containsExactlyInAnyOrder("Carrid", "Connid", "Fldate", "Seatsocc", "SeatsoccF");
        assertThat(request.option("sap-client")).isEqualTo("001");
        assertThat(request.header("cookie")).contains("SAP_SESSIONID");
    }

    @ParameterizedTest
    @ValueSource(strings = {V2, V4})
    void noFilterChangesTheResult(String service) throws SQLException {
        String source = "odata_read('" + service + "/Connections')";
        sql.run("CREATE OR REPLACE TABLE whole AS FROM " + source);
        Random random = new Random(6);
        int narrowed = 0;
        for (int i = 0; i < 40; i++) {
            String where = " WHERE " + condition(random, 2);
            List<String> expected = sql.rows("FROM whole" + where);
            reads();
            assertThat(sql.rows("FROM " + source + where)).as(where).isEqualTo(expected);
            narrowed += reads().stream()
                            .anyMatch(request -> !request.option("$filter").isEmpty())
                    ? 1
                    : 0;
        }
        assertThat(narrowed).isGreaterThan(8);
    }

    static String condition(Random random, int depth) {
        if (depth > 0 && random.nextInt(4) > 0) {
            return (random.nextInt(5) == 0 ? "NOT (" : "(") + condition(random, depth - 1)
                    + (random.nextInt(3) > 0 ? " AND " : " OR ") + condition(random, depth - 1) + ")";
        }
        List<List<String>> columns = List.of(
                List.of("Carrid", "'LH'", "'lh'", "'AA'", "'LH '", "'TOOLONG'", "''", "'O''H'", "'a&b'", "'Ü+'"),
                List.of("Connid", "'0400'", "'400'", "'0017'", "'x'", "''"),
                List.of("Fltime", "0", "361", "444", "-1"),
                List.of("Period", "0", "1", "256", "-1"),
                List.of("Distance", "2574", "6162.0000", "99999.9999", "-0.0001"),
                List.of("Deptime", "TIME '10:10:00'", "TIME '13:30:00.5'", "TIME '23:59:59'", "TIME '24:00:00'"));
        List<String> column = columns.get(random.nextInt(columns.size()));
        Supplier<String> value = () -> column.get(1 + random.nextInt(column.size() - 1));
        return column.getFirst()
                + switch (random.nextInt(6)) {
                    case 0 -> " IN (" + value.get() + ", " + value.get() + ")";
                    case 1 -> " BETWEEN " + value.get() + " AND " + value.get();
                    default ->
                        List.of(" = ", " = ", " <> ", " < ", " <= ", " > ", " >= ")
                                        .get(random.nextInt(7))
                                + value.get();
                };
    }

    @ParameterizedTest
    @ValueSource(strings = {V2, V4})
    void expandsIntoNestedValues(String service) throws SQLException {
        String count = sql.row("SELECT count(*) FROM sap_read_table('SFLIGHT') WHERE CARRID = 'LH'");
        assertThat(sql.row("SELECT any_value(ToCarrier.Carrname), sum(len(ToFlights)) FROM odata_read('" + service
                        + "/Connections', expand := 'ToCarrier, ToFlights') WHERE Carrid = 'LH'"))
                .isEqualTo("Lufthansa|" + count);
    }

    @ParameterizedTest
    @ValueSource(strings = {V2, V4})
    void takesKeysNavigationsAndOptionsInTheAddress(String service) throws SQLException {
        assertThat(sql.row("SELECT Carrname FROM odata_read('" + service + "/Carriers(''LH'')')"))
                .isEqualTo("Lufthansa");
        assertThat(sql.row("SELECT DISTINCT Carrid FROM odata_read('" + service + "/Carriers(''LH'')/ToConnections')"))
                .isEqualTo("LH");
        assertThat(sql.rows(
                        "FROM odata_read('" + service + "/Carriers?$select=Carrname&$filter=Carrid eq ''LH'' or Carrid "
                                + "eq ''AA''') WHERE Carrname = 'Lufthansa'"))
                .containsExactly("Lufthansa");
    }

    @Test
    void topAndSkipComeBeforeWhere() throws SQLException {
        List<String> all = sql.rows("SELECT Carrid FROM odata_read('" + V2 + "/Carriers')");
        String part = "SELECT Carrid FROM odata_read('" + V2 + "/Carriers', skip := 1, top := 3)";
        assertThat(sql.rows(part)).isEqualTo(all.subList(1, 4));
        assertThat(sql.rows(part + " WHERE Carrid = '" + all.get(2) + "'")).containsExactly(all.get(2));
        assertThat(sql.rows("FROM odata_read('" + V2 + "/Carriers', top := 0)")).isEmpty();
    }

    @Test
    void describesSetsAndServices() throws SQLException {
        assertThat(sql.rows("SELECT unnest(properties, recursive := true) FROM odata_describe('" + V2 + "/Flights')"))
                .contains(
                        "Fldate|DATE|Edm.DateTime|false|true|null|0|null|true",
                        "Paymentsum|DECIMAL(17,2)|Edm.Decimal|false|false|null|17|2|false");
        assertThat(sql.row("SELECT resource_type, entity_sets[1].url FROM odata_describe('" + V4 + "')"))
                .isEqualTo("service|" + origin + V4 + "/Flights");
        assertThat(sql.row("SELECT navigation_properties[1].target_entity FROM odata_describe('" + V2 + "/Flights')"))
                .isEqualTo("Carriers");
    }

    @Test
    void listsServices() throws SQLException {
        assertThat(sql.rows("SELECT service_id, version, service_url FROM odata_sap_show('" + origin + "')"))
                .contains("ZFLIGHT_SRV_0001|V2|" + origin + V2, "ZFLIGHT|V4|" + origin + V4 + "/?sap-client=001");
        assertThat(sql.rows("SELECT entity_set_id, change_tracking FROM odp_odata_show('/')"))
                .containsExactly("EntityOfZSBOOK|true", "EntityOfZNARROW|true", "FactsOfZFLIGHT|true");
    }

    @Test
    void attachesAServiceAsADatabase() throws SQLException {
        sql.run("ATTACH '" + origin + V4 + "/?sap-client=001' AS service (TYPE odata)");
        assertThat(sql.rows("SHOW TABLES FROM service"))
                .containsExactly("Carriers", "Connections", "Flights", "ManyFlights");
        assertThat(sql.row("SELECT Carrname FROM service.carriers WHERE Carrid = 'LH'"))
                .isEqualTo("Lufthansa");
        assertThatThrownBy(() -> sql.run("CREATE TABLE service.t (i INT)")).hasMessageContaining("read-only");
        sql.run("DETACH service");
    }

    @Test
    void makesViewsAllOrNone() throws SQLException {
        String attach = "CALL odata_attach('" + V2 + "', ignore := ['Many*']";
        String views =
                "SELECT view_name FROM duckdb_views() WHERE NOT internal AND database_name = 'memory' ORDER BY 1";
        sql.run("CREATE VIEW Connections AS SELECT 1");
        sql.run("EXPLAIN " + attach + ", overwrite := true)");
        assertThatThrownBy(() -> sql.run(attach + ")")).hasMessageContaining("already exists");
        assertThat(sql.rows(views)).containsExactly("Connections");
        assertThat(sql.row(attach + ", overwrite := true)")).isEqualTo("true");
        assertThat(sql.rows(views)).containsExactly("Carriers", "Connections", "Flights");
        assertThat(sql.row("SELECT Carrname FROM Carriers WHERE Carrid = 'LH'")).isEqualTo("Lufthansa");
    }

    @Test
    void choosesTheSecretByItsScope() throws SQLException {
        String read = "SELECT count(*) > 0 FROM odata_read('" + origin + V2 + "/Carriers'";
        try (Sql own = Sql.open()) {
            String good = "(TYPE http_basic, USERNAME 'DEVELOPER', PASSWORD 'demo'";
            own.run("CREATE SECRET unscoped " + good + ")");
            own.run("CREATE SECRET part_of_a_name " + good + ", SCOPE '" + origin + "/sap/opu/odata/sap/ZFLIGHT')");
            own.run("CREATE SECRET part_of_a_port " + good + ", SCOPE '" + origin.substring(0, origin.length() - 1)
                    + "')");
            assertThatThrownBy(() -> own.row(read + ")")).hasMessageContaining("No credentials were sent");
            assertThatThrownBy(() -> own.row(read + ", secret := 'part_of_a_name')"))
                    .hasMessageContaining("does not cover");
            assertThat(own.row(read + ", secret := 'unscoped')")).isEqualTo("true");

            own.run("CREATE SECRET wide (TYPE http_basic, USERNAME 'DEVELOPER', PASSWORD 'hunter2', SCOPE '" + origin
                    + "')");
            demo.gateway().takeRequests();
            assertThatThrownBy(() -> own.row(read + ")"))
                    .hasMessageContaining("401")
                    .hasMessageNotContaining("hunter2");
            assertThat(demo.gateway().takeRequests()).hasSize(1);

            own.run("CREATE SECRET narrow (TYPE http_oauth2, TOKEN_URL '" + origin
                    + "/sap/bc/sec/oauth2/token', CLIENT_ID 'DEVELOPER', CLIENT_SECRET 'demo', SCOPE '" + origin + V2
                    + "')");
            assertThat(own.row(read + ")")).isEqualTo("true");
            own.run("CREATE SECRET rival (TYPE http_bearer, TOKEN 'hunter3', SCOPE '" + origin + V2 + "/')");
            assertThatThrownBy(() -> own.row(read + ")")).hasMessageContaining("'rival', 'narrow'");
            assertThat(own.rows("FROM duckdb_secrets()").toString())
                    .contains("rival")
                    .doesNotContain("hunter", "=demo");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            odata_read('/sap/opu/odata/sap/NONE/Flights')                           | /IWFND/MED/170
            odata_read('/sap/opu/odata/sap/ZFLIGHT_SRV')                            | took 'ZFLIGHT_SRV' for the entity set
            odata_read('/sap/opu/odata/sap/ZFLIGHT_SRV/flights')                    | it has Flights
            odata_read('/sap/opu/odata/sap/ZFLIGHT_SRV/Flights?$filter=Nothing')    | transaction id
            odata_read('/sap/opu/odata/sap/ZFLIGHT_SRV/Flights', expand := 'Crew')  | no navigation property 'Crew'
            odata_read('/sap/opu/odata/sap/ZFLIGHT_SRV/Flights', max_page_size := 0) | max_page_size is from 1
            odata_read('sap.example.com/Flights')                                   | starts with https://
            """)
    void namesTheCause(String source, String message) {
        assertThatThrownBy(() -> sql.rows("FROM " + source)).hasMessageContaining(message);
    }
}
