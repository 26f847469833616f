package io.spile.spark;

import static io.spile.spark.SqlPath.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.spile.rfc.AbapFailure;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.ExplainMode;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Two executors in processes of their own, which have Spark's jars and the packed one, and nothing else of Spile. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterIT extends SparkTest {
    private static final String BOOKINGS = "FROM sap_read_table('SBOOK') WHERE CARRID = 'LH'";

    private Path home;

    @Override
    SparkSession.Builder configure(SparkSession.Builder builder) throws IOException {
        home = Path.of(System.getenv("SPARK_HOME"));
        FileUtils.deleteDirectory(home.toFile());
        Path jars = Files.createDirectories(home.resolve("jars"));
        Files.createFile(home.resolve("RELEASE"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path jar = Path.of(entry);
            if (entry.endsWith(".jar") && !jar.getFileName().toString().matches("(spile|duckdb).*")) {
                Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
            }
        }
        return builder.master("local-cluster[2,2,1024]")
                .config("spark.jars", System.getProperty("spile.sparkJar"))
                .config("spark.executorEnv.JAVA_HOME", System.getProperty("java.home"))
                .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
                .config("spark.eventLog.enabled", true)
                .config("spark.eventLog.compress", false)
                .config(
                        "spark.eventLog.dir",
                        Files.createDirectory(home.resolve("events")).toString());
    }

    private Dataset<Row> bookings(int connections) {
        return table("SBOOK")
                .option("partition_rows", 2000)
                .option("fetch_size", 20_000)
                .option("connections", connections)
                .load()
                .where("CARRID = 'LH'");
    }

    @Test
    @Order(1)
    void theCapHoldsForAllReadsOfAJobTogether() throws Exception {
        List<String> expected = sql.rows(BOOKINGS + " UNION ALL " + BOOKINGS);
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        demo.beforeTableRead(call -> {
            most.accumulateAndGet(running.incrementAndGet(), Math::max);
            // Long enough for calls to overlap if they may.
            java.util.concurrent.locks.LockSupport.parkNanos(
                    Duration.ofMillis(50).toNanos());
            running.decrementAndGet();
        });
        Dataset<Row> twice = bookings(2).union(bookings(2));

        assertThat(rows(twice)).isEqualTo(expected);
        assertThat(twice.rdd().getNumPartitions()).isGreaterThan(4);
        assertThat(most.get()).isLessThanOrEqualTo(2);
        await(() -> demo.statistics().connections() == 0);
    }

    @Test
    @Order(2)
    void aTaskThatFailsHalfWayGivesItsRowsOnce() throws Exception {
        List<String> expected = sql.rows(BOOKINGS);
        AtomicInteger pages = new AtomicInteger();
        demo.beforeTableRead(call -> {
            if (call.fields().contains("PASSNAME") && pages.incrementAndGet() == 2) {
                throw new AbapFailure("MESSAGE_TYPE_X", "Just this once");
            }
        });

        assertThat(rows(bookings(1))).isEqualTo(expected);
        assertThat(pages.get()).isGreaterThan(2);
    }

    @Test
    @Order(3)
    void anOdpLaneThatFailsHalfWayGivesItsRowsOnce() throws Exception {
        List<String> expected =
                sql.rows("SELECT CARRID, FLDATE, BOOKID FROM sap_odp_read_full('ABAP_CDS', 'ZSBOOK$E')");
        AtomicInteger packages = new AtomicInteger();
        demo.observeCalls(name -> {
            if (name.endsWith("ODP_FETCH_XML") && packages.incrementAndGet() == 4) {
                throw new AbapFailure("MESSAGE_TYPE_X", "Just this once");
            }
        });
        Dataset<Row> bookings = odp("ZSBOOK$E")
                .option("connections", 2)
                .option("fetch_size", 200_000)
                .load();

        assertThat(rows(bookings.select("CARRID", "FLDATE", "BOOKID"))).isEqualTo(expected);
        assertThat(packages.get()).isGreaterThan(4);
    }

    @Test
    @Order(4)
    void theJarBringsWhatOdataNeeds() throws Exception {
        String path = "/sap/opu/odata/sap/ZFLIGHT_SRV/Flights";

        assertThat(rows(odata(path).load()))
                .isEqualTo(sql.rows("FROM odata_read('" + demo.gateway().url() + path + "')"));
    }

    @Test
    @Order(5)
    void theLeaseOfAnExecutorThatDiesIsFreed() throws Exception {
        List<String> expected = sql.rows(BOOKINGS);
        AtomicInteger pages = new AtomicInteger();
        AtomicInteger killed = new AtomicInteger();
        demo.beforeTableRead(call -> {
            if (call.fields().contains("PASSNAME") && pages.incrementAndGet() == 2) {
                // The executors are this process's only children.
                ProcessHandle.current().children().forEach(child -> killed.addAndGet(child.destroyForcibly() ? 1 : 0));
            }
        });

        assertThat(rows(bookings(1))).isEqualTo(expected);
        assertThat(killed.get()).isPositive();
    }

    @Test
    @Order(6)
    void noPlanOrLogHoldsThePasswordAndNoRequestOutlivesTheApplication() throws Exception {
        Dataset<Row> odp = odp("ZSBOOK$E").load();
        for (Dataset<Row> read : List.of(
                bookings(1),
                odp,
                odata("/sap/opu/odata/sap/ZFLIGHT_SRV/Flights").load())) {
            for (String mode : List.of("extended", "formatted", "cost", "codegen")) {
                assertThat(read.queryExecution().explainString(ExplainMode.fromString(mode)))
                        .doesNotContain(PASSWORD);
            }
            assertThat(read.queryExecution().logical().toJSON()
                            + read.queryExecution().optimizedPlan().toJSON()
                            + read.queryExecution().executedPlan().toJSON())
                    .doesNotContain(PASSWORD);
        }
        assertThat(odp.rdd().getNumPartitions()).isEqualTo(4);
        String openRequests = "FROM sap_odp_show_cursors(replication_mode = 'FULL') WHERE NOT is_closed";
        assertThat(sql.rows(openRequests)).isNotEmpty();

        spark.stop();

        assertThat(sql.rows(openRequests)).isEmpty();
        try (Stream<Path> files = Files.walk(home)) {
            List<Path> logs = Stream.concat(Stream.of(home.resolveSibling("spark.log")), files)
                    .filter(file ->
                            Files.isRegularFile(file) && !file.toString().endsWith(".jar"))
                    .toList();
            StringBuilder all = new StringBuilder();
            for (Path log : logs) {
                all.append(Files.readString(log, StandardCharsets.ISO_8859_1));
            }
            assertThat(Stream.of("SparkListenerSQLExecutionStart", "Just this once", "fields of up to", PASSWORD)
                            .filter(text -> all.indexOf(text) >= 0))
                    .containsExactly("SparkListenerSQLExecutionStart", "Just this once", "fields of up to");
        }
    }

    @Test
    @Order(7)
    void theJarHoldsOnlyClassesOfItsOwnPackageAndTheLicences() throws Exception {
        try (JarFile jar = new JarFile(System.getProperty("spile.sparkJar"))) {
            assertThat(jar.stream().map(ZipEntry::getName))
                    .contains("META-INF/LICENSE", "META-INF/NOTICE", "META-INF/THIRD-PARTY.md")
                    .filteredOn(name -> name.endsWith(".class"))
                    .allMatch(name -> name.matches("io/spile/(rfc|spi|connectors|spark|shaded)/.*"));
        }
    }
}
