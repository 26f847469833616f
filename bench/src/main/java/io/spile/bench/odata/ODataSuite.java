package io.spile.bench.odata;

import io.spile.bench.harness.Contender;
import io.spile.bench.harness.DemoProcess;
import io.spile.bench.harness.Figures;
import io.spile.bench.harness.PythonPeer;
import io.spile.bench.harness.Report;
import io.spile.bench.harness.SqlJob;
import io.spile.bench.harness.Suite;
import io.spile.connectors.odata.ODataOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A million rows by each OData route in a heap of 256 MB, against only fetching the pages, and against ERPL. */
public final class ODataSuite implements Suite {
    private static final long ROWS = 1_000_000;
    private static final int RUNS = 3;
    private static final String V2 = "/sap/opu/odata/sap/ZFLIGHT_SRV/ManyFlights";
    private static final String V4 = "/sap/opu/odata4/sap/zflight/srvd/sap/zflight/0001/ManyFlights";
    private static final String ODP = "/sap/opu/odata/sap/ZNARROW_ODP_SRV/EntityOfZNARROW";
    private static final String PAGES = "odata.maxpagesize=" + ODataOptions.DEFAULT_PAGE_SIZE;

    private record Route(String name, String source, String fetch) {}

    @Override
    public String name() {
        return "odata";
    }

    @Override
    public void run(Report report) throws IOException, InterruptedException {
        PythonPeer peer = new PythonPeer("odata", "3.12");
        Path database = Path.of("target/bench/odata.duckdb");
        List<List<String>> rows = new ArrayList<>();
        try (DemoProcess demo = new DemoProcess()) {
            String origin = demo.gateway();
            List<Figures> ours = new ArrayList<>();
            for (Route route : routes(origin)) {
                System.err.println("Reading " + route.name());
                Figures fetch;
                try (Contender contender = Contender.java(FetchJob.class, List.of())) {
                    fetch = contender.median(origin + route.fetch(), RUNS);
                }
                Figures spile = spile(origin, route, database);
                ours.add(spile);
                rows.add(row(route.name(), "Spile", spile));
                rows.add(row(route.name(), "Fetching only", fetch));
                report.target(route.name() + ": time against fetching the pages")
                        .atMost(1.5, spile.wallSeconds(), fetch.wallSeconds(), "s");
            }
            try (Contender contender = peer.start()) {
                contender.run(origin + V2.replace("ManyFlights", "Flights"));
                Figures erpl = whole(contender.run(origin + V2));
                rows.add(row("OData v2", "ERPL", erpl));
                report.target("OData v2: client CPU against ERPL")
                        .atMost(0.2, ours.getFirst().cpuSeconds(), erpl.cpuSeconds(), "s");
            }
        }
        report.table(List.of("Route", "Client", "wall time, s", "client CPU, s", "peak memory, MB"), rows);
    }

    private static List<Route> routes(String origin) {
        return List.of(
                new Route("OData v2", "odata_read('" + origin + V2 + "')", V2 + "?$inlinecount=allpages " + PAGES),
                // Without $top the service has pages of 100 rows, which Spile does not put up with either.
                new Route(
                        "OData v4",
                        "odata_read('" + origin + V4 + "')",
                        V4 + "?$count=true&$top=" + ROWS + " " + PAGES),
                new Route(
                        "ODP over OData",
                        "odp_odata_read('" + origin + ODP + "', force_full_load := true)",
                        ODP + " odata.track-changes, " + PAGES));
    }

    private static Figures spile(String origin, Route route, Path database) throws IOException {
        try (Contender spile = Contender.java(SqlJob.class, List.of("-Xmx256m"), database.toString())) {
            spile.run("CREATE SECRET (TYPE http_basic, USERNAME 'DEVELOPER', PASSWORD 'demo', SCOPE '" + origin + "')");
            return whole(spile.median(SqlJob.readingAll(route.source()), RUNS));
        } finally {
            Files.deleteIfExists(database);
        }
    }

    private static Figures whole(Figures figures) {
        if (figures.rows() != ROWS) {
            throw new IllegalStateException("A contender read " + figures.rows() + " rows");
        }
        return figures;
    }

    private static List<String> row(String route, String client, Figures figures) {
        return List.of(
                route,
                client,
                Report.number(figures.wallSeconds()),
                Report.number(figures.cpuSeconds()),
                Report.number(figures.peakMegabytes()));
    }
}
