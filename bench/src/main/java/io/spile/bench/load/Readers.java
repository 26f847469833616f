package io.spile.bench.load;

import static io.spile.bench.harness.SqlJob.readingAll;

import io.spile.bench.harness.Contender;
import io.spile.bench.harness.DemoProcess;
import io.spile.bench.harness.PythonPeer;
import io.spile.connectors.table.ReadOptions;
import io.spile.connectors.table.TableSource;
import io.spile.connectors.table.Transport;
import io.spile.connectors.table.field.SapTable;
import io.spile.rfc.RfcSystem;
import io.spile.spi.scan.Batch;
import io.spile.spi.scan.BatchReader;
import io.spile.spi.scan.Bookmark;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.Resumption;
import io.spile.spi.scan.Scan;
import io.spile.spi.scan.ScanReader;
import io.spile.spi.scan.ScanRequest;
import io.spile.spi.scan.Source;
import io.spile.spi.scan.Split;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The ways to read whose load is judged. Each gives the number of rows that it got. */
final class Readers {
    /** The default of Spark's option {@code connections}. */
    private static final int SPARK_CONNECTIONS = 4;

    private static final int DOCUMENTS = 1000;

    private Readers() {}

    static long table(JudgedSystem sap, String table, int partitions) throws IOException {
        return sql(sap, "sap_read_table('%s', partitions = %d)".formatted(table, partitions));
    }

    static long peer(JudgedSystem sap, String table) throws IOException, InterruptedException {
        try (Contender peer = new PythonPeer("rfc", "3.9").start(sap.sysnr())) {
            return peer.run(table).rows();
        }
    }

    static long erplPattern(JudgedSystem sap, String table) throws IOException {
        try (Contender erpl = Contender.java(ErplPatternJob.class, List.of(), sap.sysnr())) {
            return erpl.run(table).rows();
        }
    }

    /** One scan plans every split, and each is then read by a scan of its own. */
    static long asSpark(JudgedSystem sap, String table) {
        Transport transport = new Transport(true, Transport.DEFAULT_FETCH_SIZE, SPARK_CONNECTIONS, 0, 0);
        Source source =
                TableSource.open(DemoProcess.system(sap.sysnr()), table, ReadOptions.DEFAULT.withTransport(transport));
        long rows = 0;
        try (Scan planner = scan(source)) {
            for (Split split : planner.allSplits()) {
                try (Scan task = scan(source);
                        BatchReader reader = task.open(split)) {
                    rows += count(reader);
                }
            }
        }
        return rows;
    }

    /** What is left of the table after the middle one of a first read's bookmarks. */
    static long resumed(JudgedSystem sap, String name) {
        RfcSystem system = DemoProcess.system(sap.sysnr());
        SapTable table = TableSource.describe(system, name);
        List<Bookmark> reached = new ArrayList<>();
        count(TableSource.of(system, table, ReadOptions.DEFAULT, new Resumption(Optional.empty(), reached::add)));
        sap.forgetCalls();
        Resumption fromMiddle = new Resumption(Optional.of(reached.get(reached.size() / 2)), _ -> {});
        return count(TableSource.of(system, table, ReadOptions.DEFAULT, fromMiddle));
    }

    /** The documents are spread evenly over all that there are, so that no range of keys can stand for them. */
    static long itemsOfListedDocuments(JudgedSystem sap) throws IOException {
        List<String> all = sap.demo().rows("BKPF").stream()
                .map(header -> String.join(",", header.text(1), header.text(2), header.text(3)))
                .toList();
        List<String> lines = new ArrayList<>(List.of("BUKRS,BELNR,GJAHR"));
        IntStream.range(0, DOCUMENTS).forEach(i -> lines.add(all.get(i * all.size() / DOCUMENTS)));
        Path file = Files.write(Path.of("target/bench/documents.csv"), lines);
        return sql(
                sap,
                "(FROM read_csv('%s', all_varchar = true) JOIN sap_read_table('BSEG') USING (BUKRS, BELNR, GJAHR))"
                        .formatted(file));
    }

    static long itemsOfOneDay(JudgedSystem sap) throws IOException {
        return sql(
                sap,
                "(FROM sap_read_table('BKPF') JOIN sap_read_table('BSEG') USING (BUKRS, BELNR, GJAHR)"
                        + " WHERE BUDAT = DATE '2026-03-02')");
    }

    private static long sql(JudgedSystem sap, String source) throws IOException {
        try (Contender spile = DemoProcess.spileFor(sap.sysnr())) {
            return spile.run(readingAll(source)).rows();
        }
    }

    private static Scan scan(Source source) {
        List<Integer> all = IntStream.range(0, source.columns().size()).boxed().toList();
        return source.scan(new ScanRequest(all, Predicate.ALWAYS));
    }

    private static long count(Source source) {
        try (ScanReader reader = new ScanReader(scan(source))) {
            return count(reader);
        }
    }

    private static long count(BatchReader reader) {
        long rows = 0;
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
            rows += batch.rowCount();
        }
        return rows;
    }
}
