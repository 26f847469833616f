package io.spile.bench.table;

import static io.spile.bench.harness.SqlJob.readingAll;

import io.spile.bench.harness.Contender;
import io.spile.bench.harness.DemoProcess;
import io.spile.bench.harness.DemoProcess.Load;
import io.spile.bench.harness.Figures;
import io.spile.bench.harness.PythonPeer;
import io.spile.bench.harness.Report;
import io.spile.bench.harness.Suite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Whole tables, read by Spile and by two yardsticks from one demo system. */
public final class TableSuite implements Suite {
    private static final int RUNS = 5;

    private record Result(Figures figures, Load load) {}

    private record Measure(String name, Function<Result, String> cell) {}

    private static final List<Measure> MEASURES = List.of(
            new Measure("wall time, s", result -> Report.number(result.figures().wallSeconds())),
            new Measure(
                    "client CPU, s", result -> Report.number(result.figures().cpuSeconds())),
            new Measure(
                    "peak memory, MB", result -> Report.number(result.figures().peakMegabytes())),
            new Measure("calls", result -> Report.count(result.load().calls())),
            new Measure("rows read", result -> Report.count(result.load().rowsRead())),
            new Measure("bytes sent", result -> Report.count(result.load().bytesSent())));

    private final Predicate<String> cases;

    public TableSuite(Predicate<String> cases) {
        this.cases = cases;
    }

    @Override
    public String name() {
        return "tables";
    }

    @Override
    public void run(Report report) throws IOException, InterruptedException {
        PythonPeer peer = new PythonPeer("rfc", "3.9");
        List<List<String>> rows = new ArrayList<>();
        try (DemoProcess demo = new DemoProcess()) {
            for (String table :
                    Stream.of("ZNARROW", "ZMEDIUM", "ZWIDE").filter(cases).toList()) {
                List<Result> results = compare(demo, peer, table, report);
                MEASURES.forEach(measure -> rows.add(Stream.concat(
                                Stream.of(table, measure.name()),
                                results.stream().map(measure.cell()))
                        .toList()));
            }
            if (cases.test("LIMIT")) {
                limit(demo, report);
            }
            if (cases.test("growth")) {
                growth(demo, report);
            }
        }
        report.table(List.of("Table", "", "Spile", "Peer", "Limit"), rows);
    }

    private static List<Result> compare(DemoProcess demo, PythonPeer python, String table, Report report)
            throws IOException {
        System.err.println("Reading " + table);
        String query = readingAll(source(table));
        Result spile;
        Result limit;
        try (Contender reading = demo.spile();
                Contender discarding = Contender.java(LimitJob.class, List.of(), demo.sysnr())) {
            Load ofSpile = warmUp(demo, reading, query);
            Load ofLimit = warmUp(demo, discarding, table);
            List<Figures> reads = new ArrayList<>();
            List<Figures> discards = new ArrayList<>();
            // In turns, since the server gets quicker as it warms up, and the machine's own speed drifts.
            while (reads.size() < RUNS) {
                reads.add(reading.run(query));
                discards.add(discarding.run(table));
            }
            spile = new Result(Figures.median(reads), ofSpile);
            limit = new Result(Figures.median(discards), ofLimit);
        }
        Result peer = measureOnce(demo, python.start(demo.sysnr()), table);
        List<Result> results = List.of(spile, peer, limit);
        if (results.stream().map(result -> result.figures().rows()).distinct().count() > 1) {
            throw new IllegalStateException("The contenders disagree on the rows of " + table + ": " + results);
        }
        double time = spile.figures().wallSeconds();
        report.target(table + ": time against the limit")
                .atMost(1.25, time, limit.figures().wallSeconds(), "s");
        report.target(table + ": client CPU against the peer")
                .atMost(0.2, spile.figures().cpuSeconds(), peer.figures().cpuSeconds(), "s");
        return results;
    }

    /** Gives the load of the second run, which finds the caches filled. */
    private static Load warmUp(DemoProcess demo, Contender contender, String order) throws IOException {
        contender.run(order);
        demo.takeLoad();
        contender.run(order);
        return demo.takeLoad();
    }

    /** For the peer, which has nothing to compile and warms up on a smaller table. */
    private static Result measureOnce(DemoProcess demo, Contender contender, String table) throws IOException {
        try (contender) {
            contender.run("ZSKEWED");
            demo.takeLoad();
            return new Result(contender.run(table), demo.takeLoad());
        }
    }

    private static void limit(DemoProcess demo, Report report) throws IOException {
        Load load;
        try (Contender spile = demo.spile()) {
            load = warmUp(demo, spile, readingAll("(FROM " + source("ZWIDE") + " LIMIT 10)"));
        }
        report.target("ZWIDE LIMIT 10: rows read for each column group").atMost(2048, (double) load.rowsRead(), 1, "");
    }

    private static void growth(DemoProcess demo, Report report) throws IOException {
        System.err.println("Reading ZNARROW10");
        Figures small;
        Figures large;
        try (Contender spile = demo.spile()) {
            small = spile.median(readingAll(source("ZNARROW")), RUNS);
        }
        try (Contender spile = demo.spile()) {
            large = spile.median(readingAll(source("ZNARROW10")), 1);
        }
        report.target("ZNARROW10 against ZNARROW: time").atMost(11, large.wallSeconds(), small.wallSeconds(), "s");
        report.target("ZNARROW10 against ZNARROW: client memory")
                .atMost(1.2, large.peakMegabytes(), small.peakMegabytes(), "MB");
    }

    private static String source(String table) {
        return "sap_read_table('" + table + "')";
    }
}
