package io.spile.spark;

import static io.spile.spark.SqlPath.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.demo.DemoOptions;
import io.spile.demo.DemoSystem;
import io.spile.demo.hana.HanaStandIn;
import io.spile.demo.reader.TableCall;
import io.spile.rfc.LogonException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a read gives, on a Spark in this process. */
class LocalIT extends SparkTest {
    private static final String FLIGHTS = "/sap/opu/odata/sap/ZFLIGHT_SRV/Flights";
    private static final List<String> TIMES = List.of("1|00:00:00", "2|09:30:00", "3|24:00:00", "4|NULL");

    @Override
    SparkSession.Builder configure(SparkSession.Builder builder) {
        return builder.master("local[4,2]");
    }

    @Test
    void aPluginIsReadWithItsOptionsChecked() {
        DataFrameReader sevens =
                spark.read().format("sap").option("series", "sevens").option("factor", 7);

        assertThat(sevens.option("toy_count", 2).load().collectAsList()).hasToString("[[1,7], [2,14]]");
        assertThatThrownBy(sevens.option("toy_count", 5000)::load).hasMessageContaining("at most 1000");
    }

    @Test
    void bwAndHanaGiveTheRowsThatSqlGives() throws Exception {
        Dataset<Row> cube = rfc().option("bics_query", "0D_NW_C01")
                .option("rows", "0CALMONTH")
                .option("filters", "{\"0D_NW_CNTRY\": [\"DE\", \"FR\"]}")
                .load();
        assertThat(rows(cube))
                .isNotEmpty()
                .isEqualTo(
                        sql.rows(
                                "FROM sap_bics_query('0D_NW_C01', rows = ['0CALMONTH'], filters = {'0D_NW_CNTRY': ['DE', 'FR']})"));

        try (HanaStandIn hana = HanaStandIn.start()) {
            sql.run("CREATE PERSISTENT SECRET for_spark (TYPE hana, " + SqlPath.fields(hana.logon()) + ")");
            Dataset<Row> orders = spark.read()
                    .format("sap")
                    .option("secret", "for_spark")
                    .option("schema", "DEMO")
                    .option("table", "ORDERS")
                    .load();
            assertThat(rows(orders.where("ID <= 3")))
                    .hasSize(3)
                    .isEqualTo(sql.rows("FROM hana_read_table('DEMO', 'ORDERS') WHERE ID <= 3"));
            Dataset<Row> sum = spark.read()
                    .format("sap")
                    .options(hana.logon())
                    .option("sql", "SELECT COUNT(*) AS N FROM DEMO.ORDERS")
                    .load();
            assertThat(rows(sum)).containsExactly(String.valueOf(orders.count()));
        } finally {
            sql.run("DROP PERSISTENT SECRET IF EXISTS for_spark");
        }
    }

    @Test
    void everyTypeHasTheValuesOfTheSqlPath() throws Exception {
        Dataset<Row> types = table("ZTYPES").option("spile_exact_text", true).load();
        sql.run("SET spile_exact_text = true");
        try {
            assertThat(rows(types)).isNotEmpty().isEqualTo(sql.rows("FROM sap_read_table('ZTYPES')"));
        } finally {
            sql.run("RESET spile_exact_text");
        }
    }

    @Test
    void valuesAtTheEdgesAreExactAndCanBeFilteredFor() {
        demo.addTable("""
                {"name": "ZEDGES", "fields": [{"name": "ID", "type": "NUMC", "length": 1, "key": true},
                  {"name": "D", "type": "DATS"}, {"name": "T", "type": "TIMS"}, {"name": "TS", "type": "UTCL"},
                  {"name": "N", "type": "D34N"}],
                 "rows": [["1", "15000301", "240000", "2026-03-08 02:30:00.1234560", "-99999999999999999999.99999999999999"],
                          ["2", "00010101", "000000", "0001-01-01 00:00:00.0000000", "0.00000000000001"]]}""");
        Dataset<Row> edges = table("ZEDGES").load();

        assertThat(edges.schema().toDDL()).isEqualTo("ID STRING,D DATE,T STRING,TS TIMESTAMP_NTZ,N DECIMAL(38,14)");
        assertThat(rows(edges.selectExpr("string(D)", "T", "string(TS)", "N")))
                .containsExactly(
                        "0001-01-01|00:00:00|0001-01-01 00:00:00|0.00000000000001",
                        "1500-03-01|24:00:00|2026-03-08 02:30:00.123456|-99999999999999999999.99999999999999");
        assertThat(rows(edges.where("D = DATE '1500-03-01' AND T > '23:59:59'").select("ID")))
                .containsExactly("1");
    }

    @Test
    void timesReachSparksWritersWhole(@TempDir Path folder) throws Exception {
        Dataset<Row> times = times().localCheckpoint();
        String database = "jdbc:spile:" + folder.resolve("times.duckdb");

        for (String format : List.of("parquet", "csv")) {
            String path = folder.resolve(format).toString();
            times.write().format(format).save(path);
            assertThat(rows(spark.read().format(format).load(path))).isEqualTo(TIMES);
        }
        try (Connection connection = DriverManager.getConnection(database);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE times (ID VARCHAR, T VARCHAR)");
            times.write().mode("append").jdbc(database, "times", new Properties());
            assertThat(rows(spark.read().jdbc(database, "times", new Properties())))
                    .isEqualTo(TIMES);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            T = '24:00:00';                         3;      ``
            T BETWEEN '09:30:00' AND '09:30:00.5';  2;      T >= '093000'
            T > '09:30' AND T < '9';                2 3;    ``
            T NOT IN ('09:30', '240000');           1 2 3;  ``
            T LIKE '%:00:00' OR T IS NULL;          1 3 4;  ``
            """)
    void timesAreFilteredAsText(String condition, String ids, String clause) {
        assertThat(rows(times().where(condition).select("ID"))).containsExactly(ids.split(" "));
        assertThat(demo.tableCalls().getLast().clause()).contains(clause);
    }

    private Dataset<Row> times() {
        demo.addTable("""
                {"name": "ZTIMES", "fields": [{"name": "ID", "type": "NUMC", "length": 1, "key": true},
                  {"name": "T", "type": "TIMS"}],
                 "rows": [["1", "000000"], ["2", "093000"], ["3", "240000"], ["4", ""]]}""");
        return table("ZTIMES").load();
    }

    @Test
    void aQueryThatUsesADataFrameTwiceReadsItOnce() {
        Dataset<Row> seats =
                table("SFLIGHT").load().where("CARRID = 'LH'").groupBy("CONNID").sum("SEATSOCC");
        int connections = rows(seats).size();
        int calls = demo.tableCalls().size();
        demo.resetStatistics();

        assertThat(rows(seats.union(seats))).hasSize(2 * connections);
        assertThat(demo.tableCalls()).hasSize(calls);
    }

    @Test
    void aSelfJoinReadsOnce() {
        Dataset<Row> carriers = table("SCARR").load().select("CARRID", "CARRNAME");
        int count = rows(carriers).size();
        int calls = demo.tableCalls().size();
        demo.resetStatistics();

        assertThat(rows(carriers.join(carriers, "CARRID"))).hasSize(count);
        assertThat(demo.tableCalls()).hasSize(calls);
    }

    @Test
    void usersWhoSeeDifferentRowsShareNoRead() {
        Function<String, Dataset<Row>> airlines = user -> table("/DMO/I_FLIGHT")
                .option("user", user)
                .load()
                .select("AIRLINEID")
                .distinct();

        assertThat(rows(airlines.apply("ONE_AIRLINE").union(airlines.apply("DEVELOPER"))))
                .containsOnlyOnce("AA");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            CARRID = 'LH' AND FLDATE >= DATE '2026-01-01';      FLDATE >= '20260101'
            NOT (CARRID IN ('LH', 'AA') OR 100 > SEATSOCC);     CARRID <> 'LH'
            PRICE BETWEEN 400.5 AND 700 OR CARRID LIKE 'S%';    CARRID LIKE 'S%'
            CARRID = 'AA' OR lower(CARRID) = 'lh';              ``
            """)
    void sapIsToldOfConditionsAndColumns(String condition, String clause) throws Exception {
        List<String> expected = sql.rows("SELECT PRICE, CARRID FROM sap_read_table('SFLIGHT') WHERE " + condition);
        demo.resetStatistics();

        assertThat(rows(table("SFLIGHT").load().where(condition).select("PRICE", "CARRID")))
                .isNotEmpty()
                .isEqualTo(expected);
        assertThat(demo.tableCalls().getLast().clause()).contains(clause);
        assertThat(demo.tableCalls()).noneMatch(call -> call.fields().contains("PLANETYPE"));
    }

    @Test
    void aConditionInAnotherCollationIsNotSent() {
        assertThat(rows(table("SCARR")
                        .load()
                        .where("CARRID = 'lh' COLLATE UTF8_LCASE")
                        .select("CARRID")))
                .containsExactly("LH");
    }

    @Test
    void explainingReadsNothingAndALimitPlansNothing() {
        Dataset<Row> first =
                table("SBOOK").option("partition_rows", 1000).load().limit(3);

        assertThat(first.queryExecution().executedPlan().toString()).contains("ColumnarToRow", "BatchScan SBOOK");
        assertThat(demo.tableCalls()).isEmpty();
        assertThat(rows(first)).hasSize(3);
        assertThat(demo.tableCalls()).extracting(TableCall::rowCount).containsExactly(1024);
    }

    @Test
    void aCountNeedsNoColumn() throws Exception {
        assertThat(table("SBOOK").option("partition_rows", 5000).load().count())
                .isEqualTo(
                        sql.rows("SELECT BOOKID FROM sap_read_table('SBOOK')").size());
    }

    @Test
    void theOptionsOfATableReadAreThoseOfSql() throws Exception {
        Dataset<Row> prices = table("sflight")
                .option("COLUMNS", "PRICE, CARRID")
                .option("filter", "CURRENCY = 'JPY'")
                .option("amounts", "actual")
                .option("max_rows", 5)
                .load();

        assertThat(rows(prices))
                .hasSize(5)
                .isEqualTo(
                        sql.rows(
                                "FROM sap_read_table('SFLIGHT', columns = ['PRICE', 'CARRID'], filter = 'CURRENCY = ''JPY''', amounts = 'actual', max_rows = 5)"));
    }

    @ParameterizedTest
    @ValueSource(strings = {FLIGHTS, "/sap/opu/odata4/sap/zflight/srvd/sap/zflight/0001/Flights"})
    void odataGivesTheRowsOfTheSqlPath(String path) throws Exception {
        List<String> expected = sql.rows("FROM odata_read('" + demo.gateway().url() + path + "') WHERE Carrid = 'LH'");
        demo.gateway().takeRequests();

        assertThat(rows(odata(path).load().where("Carrid = 'LH'"))).isNotEmpty().isEqualTo(expected);
        assertThat(demo.gateway().takeRequests().toString()).contains("filter");
    }

    @Test
    void anExpandedNavigationIsAnArrayOfStructs() throws Exception {
        Dataset<Row> carriers = odata("/sap/opu/odata/sap/ZFLIGHT_SRV/Carriers")
                .option("expand", "ToConnections")
                .load();

        assertThat(rows(carriers.selectExpr("Carrid", "explode(ToConnections.Connid)")))
                .isNotEmpty()
                .isEqualTo(sql.rows("SELECT CARRID, CONNID FROM sap_read_table('SPFLI')"));
        assertThat(rows(carriers.selectExpr("explode(ToConnections.Deptime)")))
                .isEqualTo(sql.rows("SELECT DEPTIME FROM sap_read_table('SPFLI')"));
    }

    @Test
    void odpOverOdataIsAFullLoad() throws Exception {
        String path = "/sap/opu/odata/sap/ZFLIGHT_ODP_SRV/FactsOfZFLIGHT";

        assertThat(rows(odata(path).load()))
                .isNotEmpty()
                .isEqualTo(sql.rows("FROM odata_read('" + demo.gateway().url() + path + "')"));
    }

    @Test
    void anOdpRequestCanBeReadAgainAndEndsWhenNothingRefersToIt() throws Exception {
        List<String> expected = sql.rows(
                "SELECT BOOKID, FLDATE, FORCURAM FROM sap_odp_read_full('ABAP_CDS', 'ZSBOOK$E') WHERE CARRID = 'AA'");
        Dataset<Row> bookings = odp("ZSBOOK$E")
                .option("filters", "[{\"fieldname\": \"CARRID\", \"LOW\": \"AA\"}]")
                .option("fetch_size", 50_000)
                .load()
                .select("BOOKID", "FLDATE", "FORCURAM");

        assertThat(rows(bookings)).isNotEmpty().isEqualTo(expected);
        assertThat(rows(bookings)).isEqualTo(expected);

        AtomicInteger closes = new AtomicInteger();
        demo.observeCalls(name -> closes.addAndGet(name.endsWith("ODP_CLOSE") ? 1 : 0));
        bookings = null;
        await(() -> {
            // Idle threads of Spark hold on to the last query that they ran.
            spark.range(8).count();
            System.gc();
            return closes.get() > 0;
        });
    }

    @Test
    void aWrongPasswordIsTriedOnce() {
        assertThatThrownBy(() -> table("SCARR").option("password", "wrong").load())
                .isInstanceOf(LogonException.class);
        assertThat(demo.statistics().logonAttempts()).isEqualTo(1);
    }

    @Test
    void aPasswordThatStopsWorkingIsTriedOnceAndNotByEveryTask() {
        Dataset<Row> bookings;
        int port;
        try (DemoSystem before = DemoSystem.start(DemoOptions.defaults().withPassword(PASSWORD))) {
            port = before.port();
            bookings = table("SBOOK")
                    .option("gwserv", port)
                    .option("connections", 1)
                    .option("partition_rows", 5000)
                    .load();
            assertThat(bookings.queryExecution().toRdd().getNumPartitions()).isGreaterThan(1);
        }
        try (DemoSystem after = DemoSystem.start(DemoOptions.defaults().withPort(port))) {
            assertThatThrownBy(bookings::collectAsList).hasMessageContaining("not tried again");
            assertThat(after.statistics().logonAttempts()).isEqualTo(1);
        }
    }

    @Test
    void aTaskMayZipTwoReadsWhateverTheCap() {
        Dataset<Row> carriers = table("SCARR").option("connections", 1).load();

        assertThat(carriers.javaRDD().zip(carriers.select("CARRID").javaRDD()).count())
                .isEqualTo(carriers.count());
    }

    @Test
    void aViewCanBeDeclaredInSql() {
        Map<String, String> logon = new HashMap<>(demo.logon());
        logon.put("password", logon.remove("passwd"));
        String options = logon.entrySet().stream()
                .map(field -> field.getKey() + " '" + field.getValue() + "'")
                .collect(Collectors.joining(", "));
        spark.sql("CREATE TEMPORARY VIEW carriers USING sap OPTIONS (table 'SCARR', " + options + ")");

        assertThat(rows(spark.sql("SELECT CARRNAME FROM carriers WHERE CARRID = 'LH'")))
                .containsExactly("Lufthansa");
    }
}
