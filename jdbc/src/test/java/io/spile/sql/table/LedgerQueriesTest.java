package io.spile.sql.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.demo.users.User;
import io.spile.duckdb.SqlText;
import io.spile.jdbc.Sql;
import io.spile.sql.WithDemo;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What everyday queries of the demo ERP cost SAP, in rows that it reads. */
class LedgerQueriesTest extends WithDemo {
    /** What is read of each table of a join to tell whether it is small. */
    private static final int SAMPLE = 256;

    private static final int FIRST_PAGE = 1024;
    private static final String COUNT_ITEMS = "SELECT count(*) FROM sap_read_table('BSEG') ";

    @TempDir
    private Path folder;

    @BeforeEach
    void attachAndPickOrders() throws SQLException {
        sql.run("""
                ATTACH '' AS erp (TYPE sap_rfc);
                CREATE TABLE orders AS SELECT lpad((i * 97)::VARCHAR, 10, '0') AS VBELN FROM range(1, 21) r(i)""");
        demo.resetStatistics();
    }

    @Test
    void aLedgerIsSummedFromOneReadOfEachRow() throws SQLException {
        assertThat(sql.rows("SELECT RBUKRS, GJAHR, sum(HSL) FROM sap_read_table('ACDOCA') GROUP BY ALL"))
                .hasSize(6)
                .allMatch(row -> row.endsWith("|0.00"));
        assertThat(rowsRead()).isBetween(250_342L, 255_000L);
    }

    @Test
    void theItemsOfADayAreReadByTheKeysOfItsHeaders() throws SQLException {
        int items = sql.rows("FROM sap_read_table('BKPF') JOIN sap_read_table('BSEG') USING (BUKRS, BELNR, GJAHR)"
                        + " WHERE BUDAT = DATE '2026-03-02'")
                .size();
        assertThat(items).isGreaterThan(200);
        // BSEG may be too wide for one call, so that each row is read in two parts.
        assertThat(rowsRead()).isLessThan(3L * items + 2 * SAMPLE);
        assertThat(
                        sql.row(
                                COUNT_ITEMS
                                        + "WHERE (BUKRS, BELNR, GJAHR) IN (SELECT BUKRS, BELNR, GJAHR FROM erp.BKPF WHERE BUDAT = '2026-03-02')"))
                .isEqualTo(String.valueOf(items));
    }

    @Test
    void aPipeGivesAllItsRowsAndItsKeys() throws Exception {
        Path pipe = folder.resolve("orders.csv");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        String orders = String.join("\n", sql.rows("SELECT DISTINCT VBELN FROM erp.VBAP ORDER BY 1 LIMIT 20"));
        FutureTask<Path> writer = new FutureTask<>(() -> Files.writeString(pipe, "VBELN\n" + orders + "\n"));
        Thread.ofPlatform().daemon().start(writer);
        demo.resetStatistics();
        assertThat(sql.row("SELECT count(DISTINCT VBELN) FROM read_csv(" + SqlText.literal(pipe.toString())
                        + ", all_varchar = true) JOIN erp.VBAP USING (VBELN)"))
                .isEqualTo("20");
        assertThat(rowsRead()).isLessThan(SAMPLE + 200);
    }

    @Test
    void twoBoundsOnANumberAreOneRange() throws SQLException {
        assertReadsItsRows(COUNT_ITEMS + "WHERE BELNR >= 1800004711 AND BELNR <= 1800004720");
    }

    @Test
    void anErrorQuotesNothingThatSpileAdded() {
        assertThatThrownBy(() -> sql.rows("FROM erp.KNA1 WHERE KUNNR >= 1"))
                .hasMessageContaining("KUNNR")
                .hasMessageNotContaining("LINE");
        assertThatThrownBy(() -> sql.rows("FROM range(3) r(n) WHERE n IN (SELECT KUNNR FROM erp.KNA1)"))
                .hasMessageContaining("BIGINT and VARCHAR")
                .hasMessageNotContaining("HUGEINT");
    }

    @Test
    void aJoinThatNeedsNoRowNeedsNoRightToTheTable() throws SQLException {
        sql.secret("restricted", demo.logon(User.RESTRICTED));
        String join = "FROM orders JOIN sap_read_table('VBAP', secret = 'restricted') USING (VBELN)";
        assertThat(sql.rows(join + " LIMIT 0")).isEmpty();
        assertThatThrownBy(() -> sql.rows(join)).hasMessageContaining("S_TABU_NAM");
    }

    @Test
    void documentNumbersInAFileOrAList() throws SQLException {
        String file = SqlText.literal(folder.resolve("documents.csv").toString());
        sql.run("CREATE TABLE numbers AS SELECT DISTINCT BELNR FROM erp.BKPF WHERE BUDAT BETWEEN '2026-03-02'"
                + " AND '2026-03-13' AND BELNR >= '1' ORDER BY 1 LIMIT 300; COPY numbers TO " + file
                + "; SET VARIABLE list = (SELECT list(BELNR) FROM numbers)");
        String literals =
                sql.rows("FROM numbers").stream().map(SqlText::literal).collect(Collectors.joining(", "));
        long items = assertReadsItsRows(COUNT_ITEMS + "WHERE BELNR IN (" + literals + ")");
        for (String rest : List.of(
                "WHERE BELNR IN getvariable('list')",
                "JOIN " + file + " USING (BELNR)",
                "WHERE BELNR IN (FROM " + file + ")")) {
            assertThat(assertReadsItsRows(COUNT_ITEMS + rest)).as(rest).isEqualTo(items);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "BSEG WHERE (BUKRS, BELNR) IN (('1000', '1800000001'), ('2000', '1800000002'))",
                "BSEG WHERE BELNR = 1800000001",
                "BSEG WHERE (BUKRS, BELNR) IN ((1000, 100000001))",
                "BKPF WHERE GJAHR = 2026",
                "BKPF WHERE GJAHR >= 2026",
                "BSEG WHERE AUGDT IS NULL AND KOART = 'D'",
                "BSEG WHERE (BUKRS, BELNR) IN (SELECT 1000, 1800000001 + i FROM range(9) r(i))",
                "VBAP SEMI JOIN orders USING (VBELN)",
                "VBAP RIGHT JOIN orders USING (VBELN)",
                "VBAP p, orders o WHERE p.VBELN = o.VBELN",
                "VBAP WHERE VBELN = ANY (FROM orders)",
                "VBAP p WHERE EXISTS (FROM orders o WHERE o.VBELN = p.VBELN)",
                "VBAP JOIN range(1, 9) r(n) ON VBELN = sap_alpha_in(r.n::VARCHAR, 10)",
                "VBAP JOIN (SELECT 97 AS n) ON VBELN = lpad(n::VARCHAR, 10, '0')",
                "VBAP JOIN erp.VBAK USING (VBELN) JOIN orders USING (VBELN)",
                "VBAP \"ü😀\" -- ä\n JOIN /* ö */ orders USING (VBELN)"
            })
    void sapReadsAboutAsManyRowsAsCount(String query) throws SQLException {
        assertReadsItsRows("SELECT count(*) FROM erp." + query);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "o LEFT JOIN erp.VBAK USING (VBELN)",
                "o WHERE VBELN IN (SELECT VBELN FROM erp.VBAP)",
                "o WHERE EXISTS (FROM erp.VBAP p WHERE p.VBELN = o.VBELN)",
                "o ANTI JOIN erp.VBAK USING (VBELN)"
            })
    void soItDoesWhenTheLocalTableComesFirst(String query) throws SQLException {
        assertReadsItsRows("SELECT count(*) FROM orders " + query);
    }

    @ParameterizedTest
    @ValueSource(strings = {"orders.parquet", "orders.json"})
    void keysInOtherKindsOfFile(String name) throws SQLException {
        String file = SqlText.literal(folder.resolve(name).toString());
        sql.run("COPY orders TO " + file);
        assertReadsItsRows("SELECT count(*) FROM " + file + " JOIN erp.VBAP USING (VBELN)");
    }

    @Test
    void theFirstRowsByKeyTakeOnePage() throws SQLException {
        assertThat(sql.rows("SELECT VBELN, POSNR FROM erp.VBAP ORDER BY VBELN, POSNR LIMIT 10"))
                .hasSize(10)
                .startsWith("0000000001|000010");
        assertThat(rowsRead()).isLessThanOrEqualTo(FIRST_PAGE);
    }

    @Test
    void statementsThatStoreRows() throws SQLException {
        String file = SqlText.literal(folder.resolve("items.parquet").toString());
        String query = "SELECT VBELN, POSNR FROM orders JOIN listed.VBAP USING (VBELN)";
        sql.run("ATTACH '' AS listed (TYPE sap_rfc, TABLES 'VBAP'); BEGIN");
        sql.run("CREATE TABLE items AS " + query);
        sql.run("INSERT INTO items (VBELN, POSNR) " + query);
        sql.run("COPY (" + query + ") TO " + file + "; COMMIT");
        long items = Long.parseLong(sql.row("SELECT count(*) FROM " + file));
        assertThat(items).isGreaterThanOrEqualTo(20);
        assertThat(sql.row("SELECT count(*) FROM items")).isEqualTo(String.valueOf(2 * items));
        assertThat(rowsRead()).isLessThan(3 * (2 * items + SAMPLE));
    }

    @Test
    void aPreparedJoinIsNarrowedEachTimeWhateverItsParametersAre() throws SQLException {
        List<Object> values =
                List.of("it's\0", 7, 1.5, new BigDecimal("1.50"), LocalDate.of(2026, 3, 2), new byte[] {0, 39});
        try (PreparedStatement statement = sql.connection()
                .prepareStatement("SELECT count(DISTINCT VBELN), ? IS NULL FROM orders JOIN sap_read_table(?)"
                        + " USING (VBELN) WHERE orders.VBELN <= ? AND POSNR >= ?")) {
            for (int run = 1; run <= values.size(); run++) {
                statement.setObject(1, values.get(run - 1));
                statement.setString(2, "VBAP");
                statement.setString(3, "0000000" + (run % 2 == 0 ? 200 : 100));
                statement.setInt(4, 10);
                demo.resetStatistics();
                assertThat(Sql.rows(statement.executeQuery())).containsExactly(run % 2 == 0 ? "2|false" : "1|false");
                assertThat(rowsRead()).isLessThan(2 * SAMPLE);
            }
        }
    }

    @Test
    void preparingLogsOnToNoOtherSystemThanTheParameterWillName() throws SQLException {
        sql.connection()
                .prepareStatement("FROM sap_read_table('VBAP', secret := ?) LIMIT 1")
                .close();
        assertThat(demo.statistics().logonAttempts()).isZero();
    }

    @Test
    void aYearIsComparedWithANumberInViewsAndPreparedStatements() throws SQLException {
        String expected = sql.row("SELECT count(*) FROM erp.BSID WHERE GJAHR >= '2026'");
        sql.run("CREATE VIEW recent AS FROM erp.BSID WHERE GJAHR >= 2026");
        assertThat(sql.row("SELECT count(*) FROM recent")).isEqualTo(expected);
        try (PreparedStatement statement =
                sql.connection().prepareStatement("SELECT count(*) FROM erp.BSID WHERE KUNNR <> ? AND GJAHR >= 2026")) {
            statement.setString(1, "nobody");
            assertThat(Sql.rows(statement.executeQuery())).containsExactly(expected);
        }
    }

    @Test
    void aCastThatForgivesIsNotSent() throws SQLException {
        assertThat(sql.row("SELECT count(*) FROM erp.KNA1 WHERE TRY_CAST(KUNNR AS INTEGER) = 99999999"))
                .isEqualTo("0");
        assertThat(rowsRead()).isGreaterThanOrEqualTo(1000);
    }

    @Test
    void theOtherSideIsEvaluatedOnce() throws SQLException {
        sql.run("CREATE SEQUENCE drawn");
        assertReadsItsRows(
                "SELECT count(*) FROM erp.VBAK JOIN (SELECT nextval('drawn') AS VBELN FROM range(5)) USING (VBELN)");
        assertThat(sql.row("SELECT currval('drawn')")).isEqualTo("5");
    }

    @Test
    void aMillionRowsAreNotHeldToJoinThemToAHundred() throws SQLException {
        sql.run("SET memory_limit = '60MB'; SET temp_directory = ''; SET threads = 2");
        // No key can be sent for this condition.
        assertThat(sql.row("SELECT count(*), max(l) IS NOT NULL FROM range(100) r(n) JOIN sap_read_table('ZLEDGER',"
                        + " COLUMNS := ['RLDNR', 'RBUKRS', 'GJAHR', 'BELNR', 'DOCLN']) l ON n = length(BELNR)"))
                .isEqualTo("1000000|true");
    }

    @Test
    void explainShowsWhoAppliesWhat() throws SQLException {
        assertThat(sql.rows("EXPLAIN FROM orders JOIN erp.VBAP USING (VBELN) WHERE POSNR = 10 AND lower(MATNR) = 'x'")
                        .getLast())
                .startsWith("sap_requests|\nVBAP on ")
                .contains(
                        "SAP is asked for:     POSNR = '000010'",
                        "SAP is asked for:     the values of VBELN that the other side of the join has",
                        "DuckDB alone applies: lower(MATNR) = 'x'");
    }

    @Test
    void anEmptyAnswerNamesMissingZeros() throws SQLException {
        assertThat(warningOf("FROM erp.VBAK WHERE VBELN = '97'")).hasMessageContaining("VBELN '97' as '0000000097'");
        assertThat(warningOf("FROM erp.VBAK WHERE VBELN = '99999999'")).isNull();
    }

    @Test
    void aCdsEntityMayHideRows() throws SQLException {
        sql.secret("demo", demo.logon(User.NO_ROLE));
        assertThat(warningOf("FROM sap_read_table('/DMO/I_FLIGHT')")).hasMessageContaining("is a CDS entity");
    }

    /** Of a query that finds nothing. */
    private Throwable warningOf(String query) throws SQLException {
        try (Statement statement = sql.connection().createStatement()) {
            assertThat(Sql.rows(statement.executeQuery(query))).isEmpty();
            return statement.getWarnings();
        }
    }

    /** For a query that counts rows. It gives that count. */
    private long assertReadsItsRows(String query) throws SQLException {
        demo.resetStatistics();
        long count = Long.parseLong(sql.row(query));
        assertThat(count).as(query).isPositive();
        assertThat(rowsRead()).as(query).isLessThan(count + count / 5 + FIRST_PAGE);
        return count;
    }

    private long rowsRead() {
        return demo.statistics().rowsRead();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(CARRID, CONNID) IN (('LH', 400))",
                "(CARRID, CONNID) IN (('LH', '0400'), ('XX', 17))",
                "(CARRID, CONNID) IN (('LH', 400), ('LH', 'CPD'), NULL)",
                "ROW(CARRID, coalesce(CONNID, '')) IS NOT DISTINCT FROM ROW('LH', 399 + 1.0)",
                "EXISTS (FROM (SELECT 'LH' AS a, 400 AS b) WHERE (f.CARRID, f.CONNID) == (a, b))",
                "NOT (CARRID, CONNID) NOT IN (('LH', 400), ('XX', 1))",
                "(CARRID, CONNID,) IN (('LH', 400),)",
                "((CARRID, CONNID)) IN ((('LH', 400)))",
                "(CARRID, CONNID) IN (('XX', lpad('17', 4, '0')), ('LH', 400))",
                "CONNID BETWEEN 1 AND 999 AND (CARRID, CONNID) IN (('LH', 400))",
                "(CARRID, CONNID::INT) = ('LH', '0400')",
                "(CARRID, (CONNID::INT / 32)::DECIMAL(9, 3)) = ('LH', '12.5')",
                "(CARRID, CONNID, least(FLDATE, DATE '2000-01-05')) = ('LH', '0400', '2000-1-5')",
                "len(list_filter([f], lambda r: (r.CARRID, r.CONNID) = ('LH', 400))) > 0",
                "(SELECT hit: (CARRID, CONNID) = ('LH', 400))",
                "('LH', 400) = (f.CARRID, f.CONNID)"
            })
    void aNumberInATupleNeedsNoZerosEither(String condition) throws SQLException {
        assertThat(sql.rows("FROM sap_read_table('SFLIGHT') f WHERE " + condition))
                .isNotEmpty()
                .isEqualTo(sql.rows("FROM sap_read_table('SFLIGHT') WHERE CARRID = 'LH' AND CONNID = '0400'"));
    }

    @Test
    void norDoesOneInALocalCopy() throws SQLException {
        sql.run("CREATE TABLE copy AS FROM sap_read_table('SFLIGHT')");
        try (PreparedStatement delete =
                sql.connection().prepareStatement("DELETE FROM copy WHERE (CARRID, CONNID) NOT IN ((?, ?))")) {
            delete.setString(1, "LH");
            delete.setDouble(2, 400);
            delete.execute();
        }

        assertThat(sql.rows("SELECT DISTINCT CARRID, CONNID FROM copy")).containsExactly("LH|0400");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM sap_read_table('SPFLI') JOIN sap_read_table('SCARR') USING (CARRID) WHERE %s",
                "SELECT LH FROM (PIVOT (SELECT CARRID FROM sap_read_table('SPFLI') WHERE %s) ON CARRID USING count(*))",
                "CREATE TEMP MACRO routes(lowest) AS TABLE FROM sap_read_table('SPFLI') WHERE CARRID > lowest AND %s; SELECT count(*) FROM routes('A')",
                "PREPARE routes AS SELECT count(*) FROM sap_read_table('SPFLI') WHERE CARRID > $1 AND %s; EXECUTE routes('A')"
            })
    void norDoesOneInAnyKindOfStatement(String script) throws SQLException {
        List<String> statements =
                List.of(script.formatted("(CARRID, CONNID) IN (('LH', 400))").split(";", -1));
        for (String statement : statements.subList(0, statements.size() - 1)) {
            sql.run(statement);
        }

        assertThat(sql.rows(statements.getLast())).containsExactly("1");
    }
}
