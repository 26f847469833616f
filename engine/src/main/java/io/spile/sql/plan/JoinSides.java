package io.spile.sql.plan;

import io.spile.duckdb.Hints;
import io.spile.duckdb.PlannedScan;
import io.spile.duckdb.Query;
import io.spile.spi.scan.Source;
import io.spile.sql.plan.JoinFinder.Link;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;

/**
 * Decides which side of a join is the small one. DuckDB holds that side in memory and reads it first, so its keys are
 * the ones that can be sent. DuckDB goes by estimates, and those of SAP's tables are made here.
 */
final class JoinSides {
    /** So few rows are read sooner than a list of keys is sent. */
    private static final long FEW_ROWS = 1024;

    /** A filter that keeps no more than this share is taken to pick out some documents. */
    private static final double NARROW = 1.0 / 64;

    /** DuckDB takes a join to be about as large as its larger side, also if that is read only by key. */
    private static final long NEXT_HOP = 16;

    private final List<PlannedScan> scans;
    private final IdentityHashMap<Source, Long> rows = new IdentityHashMap<>();
    private final IdentityHashMap<Source, Long> inflated = new IdentityHashMap<>();

    /** Asks SAP for a sample of each table. */
    JoinSides(List<PlannedScan> scans, Query query) {
        this.scans = scans;
        for (PlannedScan scan : scans) {
            rows.computeIfAbsent(
                    scan.source(), source -> query.run(source::sampledRows).orElse(1));
        }
    }

    /** Not those from a whole large table: the keys of all headers would only make a scan of the items slower. */
    List<Link> worthwhile(List<Link> links) {
        List<Link> chosen = new ArrayList<>();
        List<Link> left = new ArrayList<>(links);
        left.removeIf(link -> link.to().tables().stream().allMatch(this::isSmall));
        while (true) {
            List<Link> next = left.stream()
                    .filter(link -> selectivity(link.from()) < 1
                            || link.from().tables().stream().allMatch(this::isSmall)
                            || feeders(link, chosen).findAny().isPresent())
                    .toList();
            if (next.isEmpty()) {
                return chosen;
            }
            next.forEach(link -> keepOnProbeSide(link, chosen));
            chosen.addAll(next);
            left.removeAll(next);
        }
    }

    /** To be done before each binding that matters, since one that DuckDB gave up may have used some of them. */
    void estimate(Hints hints) {
        rows.keySet()
                .forEach(source -> hints.estimate(
                        source,
                        scansOf(source)
                                .map(scan -> (long) Math.ceil(estimate(source) * scan.selectivity()))
                                .toList()));
    }

    /** The customers of a day's items are few, although there are fewer customers than items. */
    private void keepOnProbeSide(Link link, List<Link> chosen) {
        if (feeders(link, chosen).anyMatch(feeder -> selectivity(feeder.from()) <= NARROW || isInflated(feeder.to()))) {
            long before = link.from().tables().stream()
                    .mapToLong(this::estimate)
                    .max()
                    .orElse(1);
            link.to().tables().stream()
                    .filter(table -> chosen.stream()
                            .noneMatch(other -> other.from().tables().contains(table)))
                    .forEach(table -> inflated.put(
                            table,
                            Math.max(
                                    estimate(table),
                                    Math.min(before, Long.MAX_VALUE / NEXT_HOP / NEXT_HOP) * NEXT_HOP)));
        }
    }

    /** The links that narrow the relation from which a link takes its keys. */
    private static Stream<Link> feeders(Link link, List<Link> chosen) {
        return chosen.stream()
                .filter(other -> other.to().equals(link.from()) && !other.from().equals(link.to()));
    }

    /** Local rows, and those of a join, are taken to be few. If they are not, DuckDB knows, or their keys are dropped. */
    private double selectivity(Relation relation) {
        return relation.tables().size() == 1
                ? scansOf(relation.tables().getFirst())
                        .mapToDouble(PlannedScan::selectivity)
                        .min()
                        .orElse(1)
                : 0;
    }

    private boolean isInflated(Relation relation) {
        return relation.tables().stream().anyMatch(inflated::containsKey);
    }

    private boolean isSmall(Source table) {
        return rows.getOrDefault(table, FEW_ROWS) < FEW_ROWS;
    }

    private long estimate(Source table) {
        return inflated.getOrDefault(table, rows.getOrDefault(table, 1L));
    }

    private Stream<PlannedScan> scansOf(Source source) {
        return scans.stream().filter(scan -> scan.source().equals(source));
    }
}
