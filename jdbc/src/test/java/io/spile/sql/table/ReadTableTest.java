package io.spile.sql.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.demo.Generation;
import io.spile.demo.reader.TableCall;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadTableTest {
    private static DemoSql sap;

    @BeforeAll
    static void start() throws SQLException {
        sap = DemoSql.start(Generation.CURRENT);
    }

    @AfterEach
    void noConnectionIsLeft() throws SQLException {
        sap.demo().beforeTableRead(_ -> {});
        sap.demo().resetStatistics();
        assertThat(sap.row("SELECT sap_rfc_live_connections()")).isEqualTo("0");
    }

    @AfterAll
    static void stop() throws SQLException {
        sap.close();
    }

    @Test
    void typesFollowTheDictionary() throws SQLException {
        assertThat(sap.rows("SELECT column_name, column_type FROM (DESCRIBE FROM sap_read_table('ztypes'))"))
                .contains(
                        "F_NUMC|VARCHAR",
                        "F_DATN|DATE",
                        "F_TIMS|TIME",
                        "F_UTCL|TIMESTAMP",
                        "F_INT1|SMALLINT",
                        "F_INT4|BIGINT",
                        "F_QUAN|DECIMAL(8,4)",
                        "F_DEC_LONG|DECIMAL(31,14)",
                        "F_FLTP|DOUBLE",
                        "F_D16D|DECIMAL(16,3)",
                        "F_D34N|DECIMAL(38,14)",
                        "F_RAW|BLOB",
                        "F_STRG|VARCHAR");
        assertThat(sap.demo().tableCalls()).isEmpty();
    }

    @Test
    void columnsSetTheOrderAndOnlyThoseUsedAreRead() throws SQLException {
        String source = "sap_read_table('SCARR', COLUMNS=['currcode', 'CARRNAME', 'CARRID'])";
        assertThat(sap.row("FROM " + source + " WHERE CARRID = 'LH'")).isEqualTo("EUR|Lufthansa|LH");
        sap.rows("SELECT CURRCODE FROM " + source);
        assertThat(sap.demo().tableCalls().getLast().fields()).containsExactly("CARRID", "CURRCODE");
    }

    @Test
    void aFilterWithOrStaysApartFromTheWhere() throws SQLException {
        sap.table("A INT4, B INT4, C INT4", "\"1\", \"0\", \"0\"", "\"1\", \"0\", \"3\"", "\"0\", \"2\", \"3\"");
        assertThat(sap.rows("SELECT ID FROM sap_read_table('T', FILTER='A = 1 OR B = 2') WHERE C = 3"))
                .containsExactly("2", "3");
    }

    @Test
    void maxRowsComesBeforeTheWhere() throws SQLException {
        sap.table("A INT4", "\"1\"", "\"2\"", "\"2\"");
        assertThat(sap.rows("SELECT ID FROM sap_read_table('T', MAX_ROWS=2) WHERE A = 2"))
                .containsExactly("2");
    }

    @Test
    void settingsGiveTheDefaultsOfTheParameters() throws SQLException {
        String query = "SELECT count(*) FROM sap_read_table('ZRAWKEY'%s)";
        sap.sql().run("SET erpl_rfc_read_table_batch_budget = 500");
        assertThat(sap.row(query.formatted(""))).isEqualTo("6000");
        assertThat(sap.demo().tableCalls()).extracting(TableCall::rowCount).containsOnly(500);
        sap.sql().run("RESET erpl_rfc_fetch_size; SET erpl_rfc_partitions = 4");
        sap.demo().resetStatistics();
        assertThat(sap.row(query.formatted(""))).isEqualTo("6000");
        assertThat(sap.demo().tableCalls()).hasSize(1 + 4);
        sap.demo().resetStatistics();
        assertThat(sap.row(query.formatted(", partitions=1"))).isEqualTo("6000");
        assertThat(sap.demo().statistics().rowsRead()).isLessThan(6010);
        sap.sql().run("RESET erpl_rfc_partitions");
    }

    @Test
    void actualAmountsFollowEachRowsCurrency() throws SQLException {
        sap.table(
                "NET CURR 13 2 WAERS, WAERS CUKY, LOCAL CURR 13 2 WAERS T001",
                "\"1061.36\", \"JPY\", \"0\"",
                "\"-12.50\", \"EUR\", \"0\"",
                "\"12.34\", \"KWD\", \"0\"",
                "\"99999999999.99\", \"KRW\", \"0\"");
        String source = "sap_read_table('T', AMOUNTS='Actual', COLUMNS=['NET', 'LOCAL'])";
        assertThat(sap.rows("SELECT NET FROM " + source))
                .containsExactly("106136.00000", "-12.50000", "1.23400", "9999999999999.00000");
        assertThat(sap.rows("SELECT NET FROM " + source + " WHERE NET BETWEEN 100000 AND 200000"))
                .containsExactly("106136.00000");
        assertThatThrownBy(() -> sap.rows("SELECT LOCAL FROM " + source)).hasMessageContaining("T001-WAERS");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
        'NO_SUCH'                              | Table NO_SUCH does not exist
        ''                                     | no SAP table name
        'ZSTRUCTURE'                           | holds no rows
        'SCARR', COLUMNS=['NOPE']              | no column NOPE
        'SCARR', COLUMNS=['URL', 'url']        | URL twice
        'SCARR', FILTER='MANDT = ''001'''      | SAP refused the condition ( MANDT = '001' )
        'SCARR', AMOUNTS='true'                | 'stored' or 'actual'
        'SCARR', READ_TABLE_FUNCTION='Z_READ'  | /SAPDS/RFC_READ_TABLE2
        'ZINVALID', COLUMNS=['F_DATS']         | spile_invalid_as_null
        """)
    void mistakesAreNamed(String arguments, String message) {
        assertThatThrownBy(() -> sap.rows("FROM sap_read_table(" + arguments + ")"))
                .isInstanceOf(SQLException.class)
                .hasMessageContaining(message);
    }

    @Test
    void theSettingsThatErrorsNameDoHelp() throws SQLException {
        sap.sql().run("SET spile_invalid_as_null = true; SET spile_exact_text = true");
        assertThat(sap.row("SELECT count(F_DATS), max(F_D34N) FROM sap_read_table('ZINVALID')"))
                .isEqualTo("3|1E-20");
        sap.sql().run("RESET spile_invalid_as_null; RESET spile_exact_text");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4})
    void cancelEndsAReadThatHangs(int partitions) throws SQLException {
        CompletableFuture<Void> released = new CompletableFuture<>();
        try (Statement statement = sap.sql().connection().createStatement()) {
            sap.demo().beforeTableRead(call -> {
                if (!call.options().isEmpty()) {
                    cancel(statement);
                    released.join();
                }
            });
            assertThatThrownBy(() -> statement.execute(
                            "CREATE TABLE copy AS FROM sap_read_table('ZRAWKEY', partitions=" + partitions + ")"))
                    .hasMessageMatching("(?is).*(cancel|interrupt).*");
        } finally {
            released.complete(null);
        }
    }

    private static void cancel(Statement statement) {
        try {
            statement.cancel();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Test
    void theReaderIsChosenByCallOrAttachmentThenSecretThenSetting() throws SQLException {
        String bods = "/BODS/RFC_READ_TABLE2";
        String sapds = "/SAPDS/RFC_READ_TABLE2";
        try (DemoSql own = DemoSql.start(Generation.CURRENT)) {
            own.sql().run("SET erpl_rfc_read_table_function = '" + bods + "'");
            assertReadsBy(own, "FROM sap_read_table('SCARR')", bods);
            Map<String, String> fields = new HashMap<>(own.demo().logon());
            fields.put("read_table_function", sapds);
            own.sql().run("DROP SECRET demo");
            own.sql().secret("demo", fields);
            assertReadsBy(own, "FROM sap_read_table('SCARR')", sapds);
            assertReadsBy(own, "FROM sap_show_tables(tablename = 'SCARR', read_table_function = '" + bods + "')", bods);
            own.sql().run("ATTACH '' AS erp (TYPE sap_rfc, TABLES 'SCAR*', READ_TABLE_FUNCTION '" + bods + "')");
            assertReadsBy(own, "FROM erp.SCARR", bods);
        }
    }

    private static void assertReadsBy(DemoSql system, String query, String module) throws SQLException {
        system.demo().resetStatistics();
        assertThat(system.rows(query)).isNotEmpty();
        assertThat(system.demo().tableCalls()).extracting(TableCall::module).containsOnly(module);
    }
}
