package io.spile.server;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.demo.DemoOptions;
import io.spile.demo.DemoSystem;
import io.spile.duckdb.SqlText;
import io.spile.server.catalog.Relation;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a client can reach, and what that costs SAP. */
class PublishingTest {
    private static DemoSystem sap;
    private static Served served;
    private static Connection client;

    @BeforeAll
    static void start() throws Exception {
        sap = DemoSystem.start(DemoOptions.defaults().withErpScale(0.1));
        served = new Served(secret(sap.logon()) + """
                ATTACH '' AS sap (TYPE sap_rfc, TABLES 'SFLIGHT,SCARR,BKPF,BSEG,ZTYPES,ZNOTHING');
                ATTACH '' AS whole (TYPE sap_rfc);
                CREATE VIEW items AS SELECT KUNNR, KUNNR_TEXT, WRBTR FROM sap_display_table('BSID');
                CREATE VIEW carriers AS FROM sap.SCARR;
                COMMENT ON VIEW carriers IS 'Who flies';
                CREATE VIEW changes AS FROM sap_odp_read_delta('BW', 'ZFLIGHT$F', 'SERVED');
                CREATE MACRO steal() AS TABLE FROM sap_read_table('T001');
                CREATE TABLE _spile_state AS SELECT 1 AS token;
                CREATE TABLE wanted AS SELECT 'LH' AS carrid;
                CREATE TABLE odd AS SELECT 1::UTINYINT AS tiny, (-1)::HUGEINT AS huge, {a: [1]} AS nested, 'a'::ENUM('a') AS choice,
                    [1.5, NULL] AS list, TIMESTAMP_NS '2026-01-01 00:00:00.000000001' AS fine, 'a' || chr(0) AS cut""");
        client = served.connect("");
    }

    @AfterAll
    static void stop() throws Exception {
        client.close();
        served.close();
        sap.close();
    }

    @BeforeEach
    void forgetCalls() {
        sap.resetStatistics();
    }

    @Test
    void browsingAndDescribingAskSapNothing() throws SQLException {
        DatabaseMetaData metadata = client.getMetaData();
        assertThat(Served.rows(metadata.getTables(null, null, "%", new String[] {"TABLE", "VIEW"})))
                .extracting(row -> row.replaceFirst("^books\\|([^|]*)\\|([^|]*)\\|.*", "$1.$2"))
                .containsExactlyInAnyOrder(
                        "sap.SFLIGHT",
                        "sap.SCARR",
                        "sap.BKPF",
                        "sap.BSEG",
                        "sap.ZTYPES",
                        "public.items",
                        "public.carriers",
                        "public.wanted",
                        "public.odd");
        assertThat(Served.rows(
                        client, "SELECT obj_description('sap.bkpf'::regclass), obj_description('carriers'::regclass)"))
                .containsExactly("Accounting Document Header|Who flies");
        assertThat(Served.rows(metadata.getColumns(null, "sap", "BSEG", "DMBTR")))
                .singleElement()
                .asString()
                .contains("numeric|13|", "Amount in Local Currency");
        assertThat(Served.rows(metadata.getPrimaryKeys(null, "sap", "BKPF")))
                .hasSize(3)
                .anyMatch(row -> row.contains("GJAHR|3"));
        assertThat(Served.rows(
                        client, "SELECT count(*) > 150 FROM information_schema.columns WHERE table_schema = 'sap'"))
                .containsExactly("t");
        try (PreparedStatement query = client.prepareStatement("SELECT * FROM items WHERE wrbtr > ?")) {
            assertThat(query.getMetaData().getColumnTypeName(3)).isEqualTo("numeric");
            assertThat(query.getParameterMetaData().getParameterTypeName(1)).isEqualTo("numeric");
        }
        assertThat(sap.statistics().calls()).isZero();
    }

    @Test
    void whatCannotBeDescribedIsLeftOutWithAWarning() {
        assertThat(served.warnings)
                .anyMatch(warning -> warning.contains("ZNOTHING"))
                .anyMatch(warning -> warning.contains("A delta is not served"));
        assertThat(served.publication.isComplete()).isFalse();
    }

    @Test
    void conditionsParametersJoinsAndLimitsReachSap() throws SQLException {
        try (PreparedStatement query = client.prepareStatement(
                "SELECT count(*) FROM sap.sflight WHERE carrid = ANY (?) AND fldate >= ? AND price > 100 AND seatsocc > ? AND connid LIKE '04%'")) {
            query.setObject(1, new String[] {"LH", "AA"});
            query.setObject(2, LocalDate.of(2026, 1, 1));
            query.setShort(3, (short) 1);
            assertThat(Served.rows(query.executeQuery())).singleElement().isNotEqualTo("0");
        }
        assertThat(sap.tableCalls())
                .extracting(call -> String.join(" ", call.options()))
                .allSatisfy(where -> assertThat(where).contains("'LH'", "'20260101'", "PRICE", "SEATSOCC", "CONNID"));

        for (String sql : List.of(
                "SELECT i.dmbtr FROM sap.bkpf h JOIN sap.bseg i USING (bukrs, belnr, gjahr) WHERE h.budat = '2026-03-02'",
                "SELECT dmbtr FROM sap.bseg WHERE belnr IN (SELECT belnr FROM sap.bkpf WHERE budat = '2026-03-02')",
                "SELECT * FROM (SELECT * FROM sap.\"BSEG\") AS preview LIMIT 10")) {
            sap.resetStatistics();
            assertThat(Served.rows(client, sql)).isNotEmpty();
            assertThat(sap.statistics().rowsRead())
                    .as(sql)
                    .isLessThan(sap.rows("BSEG").size() / 5);
        }
    }

    @Test
    void eachOfSapsTypesArrivesAsTheEngineHasIt() throws SQLException {
        String query =
                "SELECT F_CHAR, F_NUMC, F_DATS, F_TIMS::VARCHAR, F_UTCL::VARCHAR, F_INT8, F_DEC_LONG::VARCHAR, F_CURR::VARCHAR, F_D34N::VARCHAR FROM sap.ZTYPES ORDER BY ID";
        assertThat(Served.rows(client, query.replace("::VARCHAR", ""))).isEqualTo(Served.rows(served.operator, query));
        assertThat(Served.rows(client, "SELECT * FROM sap.ztypes")).hasSameSizeAs(sap.rows("ZTYPES"));
    }

    @Test
    void typesThatPostgresLacksLoseNothing() throws SQLException {
        assertThat(Served.rows(client, "SELECT tiny + 255, huge, nested, choice, list, fine FROM odd"))
                .containsExactly("256|-1|{\"a\":[1]}|a|{1.5,NULL}|2026-01-01 00:00:00.000000001");
        assertThat(Served.state(client, "SELECT cut FROM odd")).isEqualTo("22021");
    }

    @Test
    void aNameThatOnlyLetterCaseDecidesIsRefused() {
        assertThat(Served.state(
                        client, "SELECT 1 FROM wanted w WHERE EXISTS (SELECT 1 FROM carriers WHERE carrid = w.carrid)"))
                .isEqualTo("42702");
        assertThat(Served.state(client, "SELECT left(carrid, 1) AS carrid FROM carriers GROUP BY carrid"))
                .isEqualTo("42702");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT * FROM sap_read_table('T001')                          | 42883
            SELECT * FROM sap.sap_read_table('T001')                      | 42883
            SELECT * FROM sap.T001                                        | 42P01
            SELECT * FROM whole.T001                                      | 42P01
            SELECT * FROM sap.main.SCARR                                  | 42P01
            SELECT * FROM steal()                                         | 42883
            SELECT * FROM changes                                         | 42P01
            SELECT * FROM _spile_state                                    | 42P01
            SELECT (SELECT 1 FROM sap_rfc_invoke('RFC_PING'))             | 42883
            SELECT * FROM duckdb_secrets()                                | 42883
            SELECT * FROM query('FROM sap.T001')                          | 42883
            SELECT * FROM "data.csv"                                      | 42P01
            SELECT * FROM 'data.csv'                                      | 42601
            SELECT * FROM read_text('data.csv')                           | 42883
            SELECT getenv('HOME')                                         | 42883
            SELECT __pg_quote_ident('a')                                  | 42883
            SELECT current_setting('temp_directory')                      | 42704
            SELECT set_config('search_path', 'whole', false)              | 0A000
            SELECT 1::"INTEGER) FROM whole.T001 --"                       | 42704
            SELECT extract("year', now()) --" FROM now())                 | 0A000
            SET spile_max_connections = 99                                | 42704
            ATTACH 'x.duckdb'                                             | 42601
            PRAGMA version                                                | 42601
            INSTALL httpfs                                                | 42601
            LOAD httpfs                                                   | 0A000
            EXPLAIN SELECT * FROM items                                   | 0A000
            COPY wanted TO 'out.csv'                                      | 42501
            COPY wanted FROM STDIN                                        | 25006
            CREATE TEMP TABLE t (a int)                                   | 25006
            WITH gone AS (DELETE FROM wanted) SELECT 1                    | 25006
            SELECT * INTO copied FROM wanted                              | 25006
            BEGIN READ WRITE; DROP TABLE wanted                           | 25006
            """)
    void nothingElseCanBeReached(String sql, String state) throws SQLException {
        try (Connection own = served.connect("preferQueryMode=simple")) {
            assertThat(Served.state(own, sql)).isEqualTo(state);
        }
        assertThat(sap.statistics().calls()).isZero();
    }

    @Test
    void noErrorTellsOfARowThatAViewLeavesOut() throws Exception {
        try (Served own = new Served(secret(sap.logon()) + """
                CREATE TABLE allowed AS SELECT '2000' AS code;
                CREATE TABLE copied AS SELECT BUKRS, BELNR, GJAHR FROM sap_read_table('BKPF');
                CREATE VIEW live AS SELECT BUKRS, BELNR, GJAHR FROM sap_read_table('BKPF') WHERE BUKRS IN (FROM allowed);
                CREATE VIEW joined AS SELECT copied.* FROM copied JOIN allowed ON BUKRS = code;
                CREATE VIEW filtered AS FROM copied WHERE BUKRS = '2000';
                CREATE VIEW whole AS SELECT BUKRS || '' AS code FROM copied""");
                Connection reader = own.connect("")) {
            String fails = "(CASE WHEN bukrs <> '2000' THEN bukrs || '!' ELSE '1' END)::int";
            for (String view : List.of("live", "joined", "filtered")) {
                for (String query : List.of(
                        "SELECT count(*) > 0 FROM %s WHERE %s = 1",
                        "SELECT count(*) > 0 FROM (SELECT %2$s AS n FROM %1$s) s WHERE n = 1",
                        "SELECT count(*) > 0 FROM %s JOIN (VALUES (1)) v(n) ON %s = n",
                        "SELECT count(*) > 0 FROM (SELECT bukrs FROM %s GROUP BY 1 HAVING %s = 1) s",
                        "SELECT count(*) > 0 FROM %s WHERE EXISTS (SELECT 1 FROM allowed WHERE %s = 1)",
                        "SELECT min(%2$s) = 1 FROM %1$s")) {
                    assertThat(Served.state(reader, query.formatted(view, fails)))
                            .as(query + view)
                            .isEqualTo("gave [t]");
                }
            }
            sap.resetStatistics();
            assertThat(Served.rows(reader, "SELECT 1 FROM live WHERE length(belnr) > 0 AND gjahr = (2020 + 6)::text"))
                    .isNotEmpty();
            assertThat(sap.tableCalls())
                    .isNotEmpty()
                    .allMatch(call -> String.join(" ", call.options()).contains("'2026'"));
            assertThat(own.catalog().published())
                    .filteredOn(Relation::hidesRows)
                    .extracting(Relation::name)
                    .containsExactlyInAnyOrder("live", "joined", "filtered");
        }
    }

    @Test
    void norDoesAnErrorOfTheViewsOwnColumns() throws Exception {
        try (Served own = new Served("""
                CREATE TABLE _spile_pay AS FROM (VALUES (1, '100', 'all'), (2, 'SECRET', 'hr'), (3, '300', 'all')) t(id, v, audience);
                CREATE VIEW filtered AS SELECT id, v::INT AS v FROM _spile_pay WHERE lower(audience) NOT IN ('hr', 'x');
                CREATE VIEW joined AS SELECT id, v::INT AS v FROM _spile_pay WHERE id IN (FROM _spile_pay SELECT id WHERE audience = 'all');
                CREATE VIEW stacked AS FROM joined;
                CREATE VIEW optional AS SELECT p.id, f.v FROM _spile_pay p LEFT JOIN filtered f USING (id)""");
                Connection reader = own.connect("")) {
            for (String from : List.of(
                    "filtered",
                    "joined",
                    "stacked",
                    "optional",
                    "(SELECT * FROM joined) s",
                    "(WITH w(id, v) AS (SELECT * FROM filtered) SELECT * FROM w) s",
                    "(SELECT * FROM filtered UNION SELECT * FROM joined) s")) {
                assertThat(Served.rows(reader, "SELECT id FROM " + from + " WHERE v > 0 ORDER BY id"))
                        .as(from)
                        .containsExactly("1", "3");
            }
            assertThat(own.catalog().published()).extracting(Relation::computed).containsOnly(Set.of("v"));
        }
    }

    @Test
    void aViewsComputedColumnCostsNothingUntilItIsTested() throws Exception {
        try (Served own = new Served(secret(sap.logon()) + """
                CREATE VIEW years AS SELECT BELNR, GJAHR::INT AS GJAHR FROM sap_read_table('BKPF') WHERE BUKRS = '1000'""");
                Connection reader = own.connect("")) {
            sap.resetStatistics();

            assertThat(Served.rows(reader, "SELECT * FROM (SELECT * FROM years) y WHERE belnr = '0100000001'"))
                    .isNotEmpty();
            assertThat(sap.statistics().rowsRead()).isLessThan(10);
        }
    }

    @Test
    void aBarrierLeavesAnOuterJoinAsItIs() throws Exception {
        try (Served own = new Served("""
                CREATE TABLE invoices AS SELECT range::INT AS id FROM range(1, 5);
                CREATE TABLE booked AS FROM (VALUES (1, 'ok'), (2, 'ok'), (3, 'void')) t(invoice, status);
                CREATE VIEW paid AS FROM booked WHERE status = 'ok'""");
                Connection reader = own.connect("")) {
            for (String isOpen : List.of(
                    "invoice IS NULL",
                    "(invoice IS NULL) = true",
                    "(invoice IS NOT NULL) = false",
                    "(invoice IS NULL) IN (true, true)",
                    "(status IS DISTINCT FROM 'ok') = true")) {
                assertThat(Served.rows(
                                reader,
                                "SELECT id FROM invoices LEFT JOIN paid ON invoice = id WHERE " + isOpen
                                        + " AND id * 2 > 0 ORDER BY id"))
                        .as(isOpen)
                        .containsExactly("3", "4");
            }
        }
    }

    @Test
    void aColumnThatHasChangedInSapIsNeverRoundedToItsOldType() throws Exception {
        String table = """
                {"name": "ZNET", "fields": [{"name": "ID", "type": "INT4", "key": true}, {"name": "NET", "type": "DEC", "length": 9, "decimals": %d}], "rows": [["1", "%s"]]}""";
        sap.addTable(table.formatted(2, "1.25"));
        try (Served own = new Served(
                        secret(sap.logon())
                                + "ATTACH '' AS sap (TYPE sap_rfc, TABLES 'ZNET'); CREATE VIEW nets AS FROM sap_read_table('ZNET')");
                Connection reader = own.connect("")) {
            sap.addTable(table.formatted(3, "1.254"));
            for (String query : List.of(
                    "SELECT sum(net) FROM sap.znet",
                    "SELECT n.net + 0 FROM (VALUES (1)) v(id) LEFT JOIN nets n USING (id)")) {
                assertThat(List.of(Served.state(reader, query), Served.state(reader, query)))
                        .containsExactly("0A000", "gave [1.254]");
            }
        }
    }

    @Test
    void textStaysText() throws SQLException {
        Random random = new Random(1);
        List<String> pieces = List.of(
                "'", "\"", "\\", "$1", "$$", "{", "}", "%s", "--", "/*", ";", ")", "\n", "\u00A0", "\u2028", "\uFEFF",
                "’", "e", " ");
        try (PreparedStatement echo = client.prepareStatement("SELECT ?::text || '', ?")) {
            for (int i = 0; i < 300; i++) {
                String text =
                        random.ints(6, 0, pieces.size()).mapToObj(pieces::get).collect(joining());
                echo.setString(1, text);
                echo.setString(2, text);
                assertThat(Served.rows(echo.executeQuery())).containsExactly(text + "|" + text);
            }
        }
    }

    @Test
    void aPasswordThatSapRefusesIsTriedOnce() throws Exception {
        try (Served own = new Served(secret(sap.logon()) + "CREATE VIEW carriers AS FROM sap_read_table('SCARR')")) {
            Map<String, String> expired = new HashMap<>(sap.logon());
            expired.put("passwd", "expired-last-night");
            Served.rows(own.operator, secret(expired));
            for (int i = 0; i < 6; i++) {
                try (Connection each = own.connect("")) {
                    assertThatThrownBy(() -> Served.rows(each, "TABLE carriers"))
                            .hasMessageNotContaining("expired-last-night")
                            .hasFieldOrPropertyWithValue("SQLState", "58000");
                }
            }
        }
        assertThat(Served.rows(client, "TABLE carriers")).isNotEmpty();
    }

    private static String secret(Map<String, String> logon) {
        return logon.entrySet().stream()
                .map(field -> field.getKey() + " " + SqlText.literal(field.getValue()))
                .collect(joining(", ", "CREATE OR REPLACE SECRET erp (TYPE sap_rfc, ", ");"));
    }
}
