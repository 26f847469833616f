package io.spile.demo.erp;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.spile.demo.data.DemoTables;
import io.spile.demo.database.CellSink;
import io.spile.demo.database.Condition;
import io.spile.demo.database.Content;
import io.spile.demo.database.Database;
import io.spile.demo.database.Row;
import io.spile.demo.database.Selection;
import io.spile.demo.database.StoredTable;
import io.spile.demo.dictionary.FieldValues;
import io.spile.demo.dictionary.TableDefinition;
import io.spile.demo.dictionary.TableField;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/** Copies the tables as a reader gets them, and audits the copy in SQL, which knows nothing of how they were made. */
class ErpTablesTest {
    private static final List<String> TABLES = ErpTables.NAMES;
    private static final String ITEMS = "BSEG JOIN BKPF USING (MANDT, BUKRS, BELNR, GJAHR)";

    private static Database database;
    private static DuckDBConnection copy;

    @BeforeAll
    static void copyTables() throws SQLException {
        database = new Database();
        DemoTables.addTo(database);
        copy = DriverManager.getConnection("jdbc:duckdb:").unwrap(DuckDBConnection.class);
        execute("BEGIN; CREATE MACRO signed(side, amount) AS if(side = 'S', 1, -1) * amount::DECIMAL(18, 2)");
        for (String table : TABLES) {
            copy(database.table(table));
        }
        copy(database.table("TCURX"));
        execute("COMMIT");
    }

    @AfterAll
    static void close() throws SQLException {
        copy.close();
        database.close();
    }

    /** The database takes both on trust. */
    @ParameterizedTest
    @FieldSource("TABLES")
    void keysAscendAndValuesFitTheirFields(String table) throws SQLException {
        TableDefinition definition = database.table(table).definition();
        String key = definition.keyFields().stream().map(TableField::name).collect(joining(", ", "[", "]"));
        assertNone("FROM %s QUALIFY lag(%s) OVER (ORDER BY rowid) >= %s".formatted(table, key, key));
        for (TableField field : definition.fields()) {
            assertThat(rows("SELECT DISTINCT \"%s\" FROM %s".formatted(field.name(), table)).stream()
                            .filter(value -> !value.equals(FieldValues.canonical(field, value))))
                    .as(field.name())
                    .isEmpty();
        }
        assertThat(database.table(table).count()).isEqualTo(count(table) + 6);
    }

    @Test
    void documentsBalanceInEveryCurrency() throws SQLException {
        assertNone("""
                SELECT BUKRS, BELNR, GJAHR FROM BSEG GROUP BY ALL
                HAVING sum(signed(SHKZG, DMBTR)) <> 0 OR sum(signed(SHKZG, WRBTR)) <> 0
                    OR sum(signed(SHKZG, DMBE2)) <> 0 OR min(WRBTR::DOUBLE) <= 0 OR max(BUZEI::INT) <> count(*)""");
        assertSame("SELECT BUKRS, BELNR, GJAHR FROM BKPF", "SELECT DISTINCT BUKRS, BELNR, GJAHR FROM BSEG");
    }

    @Test
    void amountsAreStoredWithTheDecimalsOfTcurx() throws SQLException {
        assertThat(rows("SELECT BUKRS, WAERS FROM T001")).containsExactly("1000|EUR", "2000|JPY", "3000|KWD");
        assertSame("SELECT DISTINCT BUKRS, HWAER FROM BKPF", "SELECT BUKRS, WAERS FROM T001");
        execute("""
                CREATE MACRO actual(amount, currency) AS amount::DOUBLE
                    * 10 ** (2 - coalesce((SELECT CURRDEC::INT FROM TCURX WHERE CURRKEY = currency), 2))""");
        assertThat(rows("""
                SELECT WAERS, HWAER, KURSF, round(sum(actual(DMBTR, HWAER)) / sum(actual(WRBTR, WAERS)) / KURSF::DOUBLE, 3)
                FROM %s WHERE WAERS <> HWAER GROUP BY WAERS, HWAER, KURSF ORDER BY ALL""".formatted(ITEMS)))
                .containsExactly(
                        "EUR|JPY|160.00000|1.0",
                        "EUR|KWD|0.33000|1.0",
                        "JPY|EUR|0.00625|1.0",
                        "USD|EUR|0.92593|1.0",
                        "USD|JPY|148.14815|1.0",
                        "USD|KWD|0.30556|1.0");
    }

    @Test
    void numbersRiseWithTheTimeOfEntryInRangesWithGaps() throws SQLException {
        assertThat(rows("SELECT DISTINCT left(BELNR, 2), BLART FROM BKPF ORDER BY ALL"))
                .containsExactly("01|SA", "14|DZ", "15|KZ", "18|DR", "49|WA", "51|RE", "90|RV", "A0|AB");
        assertNone(
                "FROM BKPF QUALIFY lag(CPUDT || CPUTM) OVER (PARTITION BY BUKRS, GJAHR, BLART ORDER BY BELNR) >= CPUDT || CPUTM");
        assertNone("FROM BKPF WHERE BUDAT > CPUDT OR GJAHR || MONAT <> left(BUDAT, 6)");
        assertThat(count("BKPF WHERE GJAHR <> left(CPUDT, 4)")).isPositive();
        assertThat(count("BKPF WHERE regexp_matches(BELNR, '.[A-Z]')")).isPositive();
        assertThat(count("BKPF WHERE BELNR = '1800000023'")).isZero();
    }

    /** The manual states these figures, and other modules' tests build on them. */
    @Test
    void theHistoryIsAlwaysTheSame() throws SQLException {
        List<String> facts = new ArrayList<>();
        for (String table : TABLES) {
            facts.add(table + " " + count(table));
        }
        facts.addAll(
                rows("SELECT BUKRS, GJAHR, count(*) FROM BSEG WHERE BELNR = '1800004711' GROUP BY ALL ORDER BY ALL"));
        facts.addAll(
                rows("SELECT count(DISTINCT (BUKRS, BELNR)), count(*) FROM " + ITEMS + " WHERE BUDAT = '20260302'"));
        facts.addAll(rows("SELECT max(BUZEI) FROM BSEG"));
        assertThat(String.join(", ", facts))
                .isEqualTo("T001 3, KNA1 1000, MARA 500, MAKT 1000, BKPF 59782, BSEG 181410, BSID 1591, BSAD 32971, "
                        + "ACDOCA 250342, VBAK 8453, VBAP 16738, EKKO 7274, EKPO 14444, CDHDR 11369, CDPOS 11975, "
                        + "1000|2025|3, 1000|2026|3, 99|277, 999");
    }

    @ParameterizedTest
    @CsvSource({"BSID, =", "BSAD, <>"})
    void theIndexesHoldTheCustomersItems(String index, String comparison) throws SQLException {
        String fields =
                "BUKRS, KUNNR, AUGDT, AUGBL, ZUONR, GJAHR, BELNR, BUZEI, BUDAT, WAERS, SHKZG, DMBTR, WRBTR, ZLSPR";
        assertSame(
                "SELECT %s FROM %s".formatted(fields, index),
                "SELECT %s FROM %s WHERE KOART = 'D' AND AUGDT %s '00000000'".formatted(fields, ITEMS, comparison));
    }

    @Test
    void aClearingAddsUpToNothingAndLeavesNoTraceInTheHeader() throws SQLException {
        assertNone(
                "SELECT BUKRS, AUGBL, AUGGJ, KUNNR, LIFNR FROM BSEG WHERE AUGBL <> '' GROUP BY ALL HAVING sum(signed(SHKZG, DMBTR)) <> 0");
        assertSame(
                "SELECT DISTINCT BUKRS, AUGBL, AUGGJ, AUGDT, AUGCP FROM BSEG WHERE AUGBL <> ''",
                "SELECT BUKRS, BELNR, GJAHR, BUDAT, CPUDT FROM BKPF WHERE BLART IN ('DZ', 'KZ')");
        assertNone("FROM BSAD WHERE AUGDT < BUDAT");
        assertSame(
                "SELECT MANDT || BUKRS || BELNR || GJAHR, AEDAT FROM BKPF WHERE AEDAT <> '00000000'",
                "SELECT OBJECTID, max(UDATE) FROM CDHDR WHERE OBJECTCLAS = 'BELEG' GROUP BY ALL");
    }

    @ParameterizedTest
    @CsvSource({"0L, 1000", "2L, 2000"})
    void eachLedgerHasThePostingsOfBseg(String ledger, String firstCompany) throws SQLException {
        assertSame("""
                SELECT RBUKRS, GJAHR, BELNR, DOCLN::INT, RACCT, BUDAT, RHCUR, RWCUR, AUGBL, KUNNR, MATNR, TIMESTAMP,
                    HSL::DECIMAL(18, 2), WSL::DECIMAL(18, 2), KSL::DECIMAL(18, 2)
                FROM ACDOCA WHERE RLDNR = '%s'""".formatted(ledger), """
                SELECT BUKRS, GJAHR, BELNR, BUZEI::INT, HKONT, BUDAT, HWAER, WAERS, AUGBL, KUNNR, MATNR, CPUDT || CPUTM,
                    signed(SHKZG, DMBTR), signed(SHKZG, WRBTR), signed(SHKZG, DMBE2)
                FROM %s WHERE BUKRS >= '%s'""".formatted(ITEMS, firstCompany));
    }

    @ParameterizedTest
    @CsvSource({
        "BSEG, KUNNR, KNA1",
        "BSEG, MATNR, MARA",
        "BSEG, EBELN, EKKO",
        "VBAK, KUNNR, KNA1",
        "VBAP, VBELN, VBAK",
        "VBAP, MATNR, MARA",
        "EKKO, BUKRS, T001",
        "EKPO, EBELN, EKKO",
        "EKPO, MATNR, MARA",
        "MAKT, MATNR, MARA",
        "CDPOS, CHANGENR, CDHDR",
        "CDHDR, CHANGENR, CDPOS"
    })
    void referencesLeadSomewhere(String table, String field, String other) throws SQLException {
        assertThat(count("%s WHERE %s <> ''".formatted(table, field))).isPositive();
        assertNone("FROM %s ANTI JOIN %s USING (%s) WHERE %3$s <> ''".formatted(table, other, field));
    }

    @Test
    void invoicesAgreeWithTheirOrders() throws SQLException {
        assertSame(
                "SELECT VBELN, NETWR::DECIMAL(18, 2) FROM VBAK",
                "SELECT VBELN, sum(NETWR::DECIMAL(18, 2)) FROM VBAP GROUP BY ALL");
        assertSame(
                "SELECT VBEL2, POSN2, MATNR, MENGE, WRBTR, PSWSL FROM BSEG WHERE VBEL2 <> ''",
                "SELECT VBELN, POSNR, MATNR, KWMENG, NETWR, WAERK FROM VBAP WHERE VBELN IN (SELECT VBEL2 FROM BSEG)");
        assertSame(
                "SELECT EBELN, EBELP, MATNR, MENGE, WRBTR FROM BSEG WHERE EBELN <> ''",
                "SELECT EBELN, EBELP, MATNR, MENGE, NETWR FROM EKPO WHERE EBELN IN (SELECT EBELN FROM BSEG)");
    }

    @ParameterizedTest
    @CsvSource({
        "BELEG, BSEG, ZLSPR, MANDT || BUKRS || BELNR || GJAHR",
        "DEBI, KNA1, STRAS, KUNNR",
        "MATERIAL, MARA, BRGEW, MATNR",
        "VERKBELEG, VBAP, KWMENG, VBELN",
        "EINKBELEG, EKPO, MENGE, EBELN",
        "EINKBELEG, EKPO, NETWR, EBELN"
    })
    void theLastLoggedValueIsTheOneInTheTable(String objectClass, String table, String field, String id)
            throws SQLException {
        String key = database.table(table).definition().keyFields().stream()
                .map(TableField::name)
                .collect(joining(" || "));
        String logged = """
                SELECT OBJECTID, TABKEY, trim(arg_max(VALUE_NEW, CHANGENR)) FROM CDPOS
                WHERE OBJECTCLAS = '%s' AND TABNAME = '%s' AND FNAME = '%s' GROUP BY ALL""".formatted(objectClass, table, field);
        assertThat(count("(" + logged + ")")).isPositive();
        assertNone("%s EXCEPT SELECT %s, %s, %s FROM %s".formatted(logged, id, key, field, table));
    }

    @Test
    void aUsersOwnTableTakesThePlaceOfOneOfThese() {
        try (Database other = new Database()) {
            DemoTables.addTo(other);
            TableDefinition own = database.table("T001").definition();
            Row row = Row.of("001", "0001", "", "", "", "CHF", "", "", "");
            other.define(own, new Content.Listed(() -> List.of(row)));
            assertThat(other.table("T001").rows(Condition.always())).containsExactly(row);
        }
    }

    private static void assertSame(String query, String other) throws SQLException {
        assertThat(count("(" + query + ")")).isPositive();
        assertNone("(%1$s EXCEPT ALL %2$s) UNION ALL (%2$s EXCEPT ALL %1$s)".formatted(query, other));
    }

    private static void assertNone(String query) throws SQLException {
        assertThat(rows("FROM (" + query + ") LIMIT 3")).as(query).isEmpty();
    }

    private static long count(String from) throws SQLException {
        return Long.parseLong(rows("SELECT count(*) FROM " + from).getFirst());
    }

    private static List<String> rows(String query) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = copy.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            int columns = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<String> cells = new ArrayList<>();
                for (int column = 1; column <= columns; column++) {
                    cells.add(result.getString(column));
                }
                rows.add(String.join("|", cells));
            }
        }
        return rows;
    }

    private static void execute(String sql) throws SQLException {
        try (Statement statement = copy.createStatement()) {
            statement.execute(sql);
        }
    }

    private static void copy(StoredTable table) throws SQLException {
        TableDefinition definition = table.definition();
        execute(definition.fields().stream()
                .map(field -> '"' + field.name() + "\" VARCHAR")
                .collect(joining(", ", "CREATE TABLE " + definition.name() + " (", ")")));
        Selection all = new Selection(
                definition.fields(), Condition.inClient(definition, DemoTables.CLIENT), true, 0, Long.MAX_VALUE);
        try (DuckDBAppender appender = copy.createAppender(definition.name())) {
            table.select(
                    all, new Copier(appender, new String[definition.fields().size()]));
        }
    }

    private static final class Copier implements CellSink {
        private final DuckDBAppender appender;
        private final String[] cells;

        Copier(DuckDBAppender appender, String[] cells) {
            this.appender = appender;
            this.cells = cells;
        }

        @Override
        public void startRow() {}

        @Override
        public void cell(int column, char[] text, int from, int to) {
            cells[column] = new String(text, from, to - from);
        }

        @Override
        public void endRow() {
            try {
                appender.beginRow();
                for (String cell : cells) {
                    appender.append(cell);
                }
                appender.endRow();
            } catch (SQLException e) {
                throw new AssertionError(e);
            }
        }
    }
}
