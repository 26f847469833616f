package io.spile.bench.load;

import io.spile.bench.harness.Report;
import io.spile.bench.harness.Suite;
import io.spile.demo.Generation;
import io.spile.testing.PostgresCluster;
import io.spile.testing.judge.Cost;
import io.spile.testing.judge.LoadJudge;
import io.spile.testing.judge.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What reads cost a real database: PostgreSQL is sent the clauses that the demo system got. */
public final class LoadSuite implements Suite {
    private static final String LEDGER = "ZLEDGER";
    private static final String LARGE_LEDGER = "ZLEDGER10";
    private static final String MEDIUM = "ZMEDIUM";
    private static final String ITEMS = "BSEG";
    private static final String SERIAL = "serial";
    private static final String ERPL = "ERPL's pattern";
    private static final int PARTITIONS = 4;
    private static final int FIRST_PAGE = 1024;

    private interface Reader {
        long read(JudgedSystem sap, String table) throws Exception;
    }

    private enum Goal {
        /** A yardstick. */
        NONE,
        /** Each page starts where the last one ended. */
        PAGED,
        /** The key ranges have to be found too. */
        SPLIT,
        JOINED
    }

    private record Case(String table, String way, Goal goal, Reader reader) {
        String name() {
            return table + ", " + way;
        }
    }

    private static final Map<Generation, List<Case>> CASES = Map.of(
            Generation.CURRENT,
            List.of(
                    new Case(LEDGER, SERIAL, Goal.PAGED, LoadSuite::serial),
                    new Case(LEDGER, "resumed", Goal.PAGED, Readers::resumed),
                    new Case(LEDGER, "partitions", Goal.SPLIT, (sap, table) -> Readers.table(sap, table, PARTITIONS)),
                    new Case(LEDGER, "Spark", Goal.SPLIT, Readers::asSpark),
                    new Case(LEDGER, "peer", Goal.NONE, Readers::peer),
                    new Case(LEDGER, ERPL, Goal.NONE, Readers::erplPattern),
                    new Case(MEDIUM, SERIAL, Goal.NONE, LoadSuite::serial),
                    new Case(MEDIUM, "peer", Goal.NONE, Readers::peer),
                    new Case(MEDIUM, ERPL, Goal.NONE, Readers::erplPattern),
                    new Case(ITEMS, "joined to a file", Goal.JOINED, (sap, _) -> Readers.itemsOfListedDocuments(sap)),
                    new Case(ITEMS, "joined to a day", Goal.JOINED, (sap, _) -> Readers.itemsOfOneDay(sap)),
                    new Case(LARGE_LEDGER, SERIAL, Goal.PAGED, LoadSuite::serial)),
            Generation.CLASSIC,
            List.of(new Case(LEDGER, "classic", Goal.SPLIT, LoadSuite::serial)));

    /** @param counts of whole tables, each of which is charged as a visit to every row of the result */
    private record Result(long rows, Cost cost, int counts) {
        long visited() {
            return cost.visited() + counts * rows;
        }
    }

    private final Predicate<String> chosen;
    private final boolean showCalls;

    public LoadSuite(Predicate<String> chosen, boolean showCalls) {
        this.chosen = chosen;
        this.showCalls = showCalls;
    }

    @Override
    public String name() {
        return "load";
    }

    @Override
    public void run(Report report) throws Exception {
        Map<String, Result> results = new HashMap<>();
        List<List<String>> lines = new ArrayList<>();
        try (LoadJudge judge = new LoadJudge(new PostgresCluster())) {
            for (Generation generation : List.of(Generation.CURRENT, Generation.CLASSIC)) {
                try (JudgedSystem sap = new JudgedSystem(generation, judge)) {
                    for (Case each : CASES.getOrDefault(generation, List.of())) {
                        if (chosen.test(each.name())) {
                            Result result = measure(each, sap);
                            results.put(each.name(), result);
                            lines.add(line(each, result));
                            addTargets(each, result, report);
                        }
                    }
                }
            }
        }
        Result spile = results.get(MEDIUM + ", " + SERIAL);
        Result erpl = results.get(MEDIUM + ", " + ERPL);
        if (spile != null && erpl != null) {
            report.target(MEDIUM + ": database time of ERPL's pattern against Spile's")
                    .atLeast(20, erpl.cost().millis(), spile.cost().millis(), "ms");
        }
        report.table(
                List.of("Read", "Rows", "Calls", "Counts", "Rows read", "Visited", "Matching", "Database time, s"),
                lines);
    }

    private static long serial(JudgedSystem sap, String table) throws Exception {
        return Readers.table(sap, table, 0);
    }

    private Result measure(Case each, JudgedSystem sap) throws Exception {
        System.err.println("Reading " + each.name());
        sap.forgetCalls();
        long rows = each.reader().read(sap, each.table());
        Verdict verdict = sap.verdict();
        if (showCalls) {
            System.err.println(verdict);
        }
        return new Result(rows, verdict.on(each.table()).total(), sap.counts());
    }

    private static List<String> line(Case each, Result result) {
        Cost cost = result.cost();
        return List.of(
                each.name(),
                Report.count(result.rows()),
                Report.count(cost.calls()),
                Report.count(result.counts()),
                Report.count(cost.read()),
                Report.count(result.visited()),
                Report.count(cost.matching()),
                Report.number(cost.millis() / 1000));
    }

    private static void addTargets(Case each, Result result, Report report) {
        double rows = (double) result.rows();
        Report.Target visited = report.target(each.name() + ": rows visited for each row");
        switch (each.goal()) {
            case NONE -> {}
            case PAGED -> {
                visited.atMost(1.3, (double) result.visited(), rows, "");
                report.target(each.name() + ": rows that match for each row")
                        .atMost(3, (double) result.cost().matching(), rows, "");
            }
            case SPLIT -> visited.atMost(4, (double) result.visited(), rows, "");
            case JOINED ->
                report.target(each.name() + ": rows read beyond a first page, for each row")
                        .atMost(1.2, (double) Math.max(result.cost().read() - FIRST_PAGE, 0), rows, "");
        }
    }
}
