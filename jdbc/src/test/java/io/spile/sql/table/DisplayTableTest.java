package io.spile.sql.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.demo.DemoOptions;
import io.spile.demo.reader.TableCall;
import io.spile.demo.users.User;
import io.spile.jdbc.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DisplayTableTest {
    private static DemoSql sap;

    @BeforeAll
    static void start() throws SQLException {
        sap = DemoSql.start(DemoOptions.defaults().withErpScale(0.1));
    }

    @BeforeEach
    void forgetCalls() {
        sap.demo().resetStatistics();
    }

    @AfterEach
    void noConnectionIsLeft() throws SQLException {
        assertThat(sap.row("SELECT sap_rfc_live_connections()")).isEqualTo("0");
    }

    @AfterAll
    static void stop() throws SQLException {
        sap.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void anAmountFollowsItsCurrencyIntoAnotherTable(int partitions) throws SQLException {
        // The universal journal has the same amounts with their currencies beside them.
        assertThat(sap.row("""
                SELECT count(*) > 10000, count(*) FILTER ((DMBTR, WRBTR, DMBE2) IS DISTINCT FROM (abs(HSL), abs(WSL), abs(KSL))), count(DISTINCT RWCUR)
                FROM sap_read_table('BSEG', amounts = 'actual', partitions = %d) i
                FULL JOIN (FROM sap_read_table('ACDOCA', amounts = 'actual') WHERE RLDNR = '0L') j ON (i.BUKRS, i.BELNR, i.GJAHR, i.BUZEI) = (j.RBUKRS, j.BELNR, j.GJAHR, j.BUZEI)
                """.formatted(partitions))).isEqualTo("true|0|4");
    }

    @Test
    void onlyTheHeadersOfTheItemsAreRead() throws SQLException {
        String items =
                "SELECT count(*), sum(WRBTR + DMBE2) FROM sap_read_table('BSEG', amounts = 'actual') WHERE BUKRS = '2000' AND GJAHR = '2026'";
        long count = Long.parseLong(sap.row(items).split("\\|", -1)[0]);
        assertThat(sap.demo().statistics().rowsRead()).isBetween(count, count * 3 / 2);
        assertThat(clauses("BKPF")).hasSizeBetween(1, 8).allMatch(clause -> clause.contains("BELNR"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BUKRS* BUKRS -, PARTNER BUKRS T001          | 100.00000
            RBUKRS BUKRS T001, PARTNER PARBU T001       | 100.00000
            BUKRS BUKRS T001, PARTNER BUKRS T001        | does not tell in which row
            BUKRS PARBU -, PARTNER PARBU T001           | does not tell in which row
            OWNER* ZOWNER T001, BUKRS BUKRS T001        | does not tell in which row
            SENDER* BUKRS T001, RECEIVER* BUKRS T001    | does not tell in which row
            PARTNER PARBU T001, BUKRS BUKRS T001        | no row for one of the amounts
            """)
    void theWayToACurrencyIsNeverGuessed(String fields, String outcome) {
        String declared = Stream.of(fields.split(", "))
                .map(field -> field.split(" "))
                .map(field -> """
                {"name": "%s", "type": "CHAR", "length": 4, "key": %b, "data_element": "%s", "check_table": "%s"}""".formatted(
                                field[0].replace("*", ""), field[0].endsWith("*"), field[1], field[2].replace("-", "")))
                .collect(Collectors.joining(","));
        sap.demo().addTable("""
                {"name": "T", "fields": [{"name": "ID", "type": "INT4", "key": true}, %s, {"name": "NET", "type": "CURR", "length": 9, "decimals": 2, "ref_table": "T001", "ref_field": "WAERS"}],
                 "rows": [["1", "2000", "9999", "1.00"]]}""".formatted(declared));
        String result;
        try {
            result = sap.row("SELECT NET FROM sap_display_table('T')");
        } catch (SQLException e) {
            result = e.getMessage();
            assertThat(result).contains("NET", "T001-WAERS");
        }
        assertThat(result).contains(outcome);
    }

    @Test
    void aPercentageHasThreeDecimals() throws SQLException {
        sap.demo().addTable("""
                {"name": "ZRATES", "fields": [{"name": "KONWA", "type": "CUKY", "length": 5, "key": true},
                 {"name": "KBETR", "type": "CURR", "length": 11, "decimals": 2, "ref_table": "ZRATES", "ref_field": "KONWA"}],
                 "rows": [["%", "42.00"], ["EUR", "42.00"]]}""");
        assertThat(sap.rows("SELECT KBETR FROM sap_display_table('ZRATES') ORDER BY KONWA"))
                .containsExactly("4.20000", "42.00000");
    }

    @Test
    void codesHaveTextsFromDomainsTextTablesAndMasterData() throws SQLException {
        String query =
                "SELECT DISTINCT KUNNR, KUNNR_TEXT, BUKRS_TEXT, HKONT, HKONT_TEXT, KOART_TEXT, ZLSPR_TEXT FROM sap_display_table('BSEG'%s) WHERE KUNNR = '42' AND ZLSPR = ''";
        assertThat(sap.rows(query.formatted("")))
                .containsExactly(
                        "42|Maple & Partners 42|Spile Demo GmbH|140000|Trade receivables|Customers|Free for payment");
        assertThat(sap.rows(query.formatted(", language := 'de'")))
                .containsExactly(
                        "42|Maple & Partners 42|Spile Demo GmbH|140000|Forderungen|Debitoren|Zur Zahlung frei");
        assertThat(
                        sap.rows(
                                "SELECT BLART, BLART_TEXT FROM sap_display_table('T003', language = 'DE') WHERE BLART LIKE 'R%'"))
                .containsExactly("RE|Rechnungseingang", "RV|Billing document");
        assertThat(sap.row("SELECT MATNR, MATNR_TEXT FROM sap_display_table('MARA') WHERE MATNR = '1001'"))
                .isEqualTo("1001|Valve 10 mm");
        assertThat(sap.rows("SELECT column_name FROM (DESCRIBE FROM sap_display_table('BSEG'))"))
                .doesNotContain("BSCHL_TEXT", "MANDT_TEXT", "BELNR_TEXT");
    }

    @Test
    void onlyTheTextsThatAreUsedAreRead() throws SQLException {
        sap.rows("SELECT DISTINCT BLART_TEXT FROM sap_display_table('BSID')");
        assertThat(sap.demo().tableCalls().stream().map(TableCall::table).distinct())
                .containsExactlyInAnyOrder("DD08L", "DD03L", "DD05Q", "BSID", "T003T");
    }

    @Test
    void conditionsAndJoinKeysReachSap() throws SQLException {
        for (String query : List.of(
                "SELECT NAME1 FROM sap_display_table('KNA1') WHERE KUNNR IN ('42', 'CPD100')",
                "SELECT NAME1 FROM sap_display_table('KNA1') WHERE KUNNR BETWEEN '421' AND '422'",
                "SELECT NAME1 FROM (VALUES ('42'), ('43')) v(KUNNR) JOIN sap_display_table('KNA1') USING (KUNNR)")) {
            forgetCalls();
            assertThat(sap.rows(query)).hasSize(2);
            assertThat(clauses("KNA1")).as(query).last().asString().containsPattern("'00000+42");
        }
    }

    @Test
    void aNumberWithItsZerosFindsNothingAndIsToldSo() throws SQLException {
        try (Statement statement = sap.sql().connection().createStatement()) {
            ResultSet rows =
                    statement.executeQuery("SELECT NAME1 FROM sap_display_table('KNA1') WHERE KUNNR = '0000000042'");
            assertThat(rows.next()).isFalse();
            assertThat(statement.getWarnings().getMessage()).contains("KUNNR is shown without leading zeros");
        }
    }

    @Test
    void anyConditionFindsWhatItFindsInACopy() throws SQLException {
        Random random = new Random(18);
        List<String> texts = List.of(
                "", "0", "4", "41", "42", "042", "0042", "0000", "4200", "420", "5", "9999", "0A42", "A", "4A", "0004",
                "0100", "100");
        List<String> amounts = List.of("0", "0.01", "-0.01", "1.00", "100.00", "-100.00", "0.10", "9999.99");
        String rows = IntStream.range(0, 300)
                .mapToObj(id -> "[\"%d\", \"%s\", \"%s\", \"%s\", \"%s\"]"
                        .formatted(
                                id,
                                any(random, texts),
                                any(random, texts),
                                any(random, amounts),
                                any(random, List.of("EUR", "JPY", "KWD"))))
                .collect(Collectors.joining(","));
        sap.demo().addTable("""
                {"name": "T", "fields": [{"name": "ID", "type": "INT4", "key": true}, {"name": "A", "type": "CHAR", "length": 4, "conversion_exit": "ALPHA"},
                 {"name": "B", "type": "CHAR", "length": 4, "conversion_exit": "ALPHA"}, {"name": "NET", "type": "CURR", "length": 6, "decimals": 2, "ref_field": "WAERS"},
                 {"name": "WAERS", "type": "CUKY", "length": 5, "check_table": "TCURC"}], "rows": [%s]}""".formatted(rows));
        sap.sql().run("CREATE OR REPLACE TABLE copy AS FROM sap_display_table('T')");
        assertThat(sap.rows("SELECT DISTINCT A FROM copy"))
                .contains("42", "042", "0A42", "4200")
                .doesNotContain("0042", "0000");
        List<String> operators = List.of("=", "<>", "<", "<=", ">", ">=");
        Supplier<String> leaf = () -> switch (random.nextInt(7)) {
            case 0 ->
                "NET %s %s"
                        .formatted(
                                any(random, operators),
                                any(random, List.of("0", "1", "100", "0.001", "-10", "999999", "0.00001")));
            case 1 -> "A BETWEEN '%s' AND '%s'".formatted(any(random, texts), any(random, texts));
            case 2 -> "A LIKE '%s%s'".formatted(any(random, texts), any(random, List.of("%", "_", "%2")));
            case 3 -> "(A, B) IN (('%s', '%s'), ('42', '4'))".formatted(any(random, texts), any(random, texts));
            case 4 -> "B IN ('%s', '%s') AND WAERS_TEXT <> 'Euro'".formatted(any(random, texts), any(random, texts));
            default -> "A %s '%s'".formatted(any(random, operators), any(random, texts));
        };
        for (int i = 0; i < 120; i++) {
            String condition = i % 2 == 0
                    ? leaf.get()
                    : "(%s) %s (%s)".formatted(leaf.get(), any(random, List.of("AND", "OR", "AND NOT")), leaf.get());
            assertThat(sap.row("SELECT count(*), sum(ID) FROM sap_display_table('T') WHERE " + condition))
                    .as(condition)
                    .isEqualTo(sap.row("SELECT count(*), sum(ID) FROM copy WHERE " + condition));
        }
    }

    @Test
    void aMissingRightNamesTheTable() throws SQLException {
        try (Sql restricted = Sql.open()) {
            restricted.secret("restricted", sap.demo().logon(User.RESTRICTED));
            assertThatThrownBy(() -> restricted.rows("FROM sap_display_table('SFLIGHT')"))
                    .hasMessageContaining("S_TABU_NAM with TABLE DD08L");
            assertThatThrownBy(() -> restricted.rows("FROM sap_read_table('SFLIGHT', amounts = 'actual')"))
                    .hasMessageContainingAll("PRICE needs", "S_TABU_NAM with TABLE TCURX");
        }
    }

    private static List<String> clauses(String table) {
        return sap.demo().tableCalls().stream()
                .filter(call -> call.table().equals(table))
                .map(TableCall::clause)
                .toList();
    }

    private static String any(Random random, List<String> values) {
        return values.get(random.nextInt(values.size()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "JOIN sap_read_table('KNA1') c USING (KUNNR)",
                "FULL JOIN sap_read_table('KNA1') c ON c.KUNNR = i.KUNNR",
                "JOIN customers USING (KUNNR)",
                "JOIN (SELECT KUNNR AS id, count(*) FROM sap_read_table('KNA1') GROUP BY 1) ON id = KUNNR",
                "JOIN stored_customers USING (KUNNR)",
                "WHERE KUNNR IN (SELECT KUNNR FROM customers)",
                "WHERE KUNNR NOT IN (SELECT KUNNR FROM sap_read_table('KNA1'))",
                "WHERE NOT EXISTS (FROM customers c WHERE c.KUNNR = i.KUNNR)"
            })
    void aComparisonWithStoredNumbersIsRefused(String rest) throws SQLException {
        sap.sql().run("CREATE OR REPLACE TEMP VIEW stored_customers AS FROM sap_read_table('KNA1')");

        assertThatThrownBy(() -> sap.row(
                        "WITH customers AS (FROM sap_read_table('KNA1')) SELECT count(*) FROM sap_display_table('BSID') i "
                                + rest))
                .hasMessageContaining("sap_alpha_out");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "JOIN sap_read_table('KNA1') c ON i.KUNNR = sap_alpha_out(c.KUNNR)",
                "JOIN (SELECT sap_alpha_out(KUNNR) AS KUNNR FROM sap_read_table('KNA1')) USING (KUNNR)",
                "JOIN sap_read_table('KNA1') c ON c.KUNNR = lpad(i.KUNNR, 10, '0') OR c.KUNNR = i.KUNNR",
                "WHERE KUNNR IN (SELECT sap_alpha_out(KUNNR) FROM sap_read_table('KNA1'))"
            })
    void unlessItDropsTheirZeros(String rest) throws SQLException {
        assertThat(sap.row("SELECT count(*) FROM sap_display_table('BSID') i " + rest))
                .isEqualTo(sap.row("SELECT count(*) FROM sap_read_table('BSID')"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT sap_convert_currency(WRBTR, WAERS, 'EUR', BUDAT) FROM sap_read_table('BSID') WHERE WAERS = 'KWD'",
                "SELECT sum(sap_convert_currency(CASE SHKZG WHEN 'S' THEN n ELSE -n END, WAERS, 'EUR', BUDAT)) FROM (SELECT *, WRBTR AS n FROM sap_read_table('BSID') WHERE WAERS = 'KWD')",
                "SELECT sap_convert_currency(round(WRBTR * if(SHKZG = 'H', -1, 1), 2), WAERS, 'EUR', BUDAT) FROM sap_read_table('BSID') WHERE WAERS = 'KWD'",
                "SELECT sap_convert_currency(10.50, 'JPY', 'EUR', DATE '2026-06-30')"
            })
    void storedAmountsAreNotConverted(String query) {
        assertThatThrownBy(() -> sap.rows(query)).hasMessageContaining("as SAP stores it");
    }

    @Test
    void unlessTheQueryMovesTheirDecimalPoint() throws SQLException {
        String query = "SELECT sum(sap_convert_currency(%s, WAERS, 'EUR', BUDAT)) FROM %s('BSID')";

        assertThat(sap.row(query.formatted(
                        "CASE WAERS WHEN 'JPY' THEN WRBTR * 100 WHEN 'KWD' THEN WRBTR * 0.1 ELSE WRBTR END",
                        "sap_read_table")))
                .isEqualTo(sap.row(query.formatted("WRBTR", "sap_display_table")));
    }
}
