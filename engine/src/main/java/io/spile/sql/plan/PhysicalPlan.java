package io.spile.sql.plan;

import com.fasterxml.jackson.databind.JsonNode;
import io.spile.duckdb.Hints;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The operators that DuckDB will run for a statement. They tell whether a hint's tap comes at the right time. */
public record PhysicalPlan(List<JsonNode> roots) {
    private static final Set<String> ROW_BY_ROW = Set.of("PROJECTION", "FILTER");

    /** Each takes in all of its second child before it asks its first for a row. */
    private static final Set<String> JOINS =
            Set.of("HASH_JOIN", "NESTED_LOOP_JOIN", "BLOCKWISE_NL_JOIN", "CROSS_PRODUCT");

    /** A step on the way down from the root: an operator, and which of its children comes next. */
    private record Step(JsonNode operator, int child) {
        String name() {
            return operator.path("name").asText();
        }
    }

    public static PhysicalPlan of(String sql, BoundQueries queries) throws SQLException {
        String json = "[]";
        try (ResultSet plans = queries.query("EXPLAIN (FORMAT json) " + sql)) {
            // The setting explain_output may ask for earlier stages too.
            while (plans.next()) {
                json = plans.getString(2);
            }
        }
        return new PhysicalPlan(Json.read(json).valueStream().toList());
    }

    /** Whether every row has passed the tap before a marked scan is asked for its first. */
    boolean tapsBeforeScan(long hint) {
        List<List<Step>> taps = waysTo(Hints.TAP, hint);
        List<List<Step>> marks = waysTo(Hints.MARK, hint);
        return !taps.isEmpty()
                && taps.stream().allMatch(tap -> marks.stream().allMatch(mark -> waitsFor(mark, tap)))
                && !marks.isEmpty();
    }

    /** Whether the rows of one marked scan reach the tap as they are read, and no others do. */
    boolean tapsWhileScanning(long hint) {
        List<List<Step>> taps = waysTo(Hints.TAP, hint);
        List<List<Step>> marks = waysTo(Hints.MARK, hint);
        if (taps.size() != 1 || marks.size() != 1) {
            return false;
        }
        List<Step> mark = marks.getFirst();
        // A long IN list is planned as a join that marks the rows which are in it.
        return mark.size() >= taps.getFirst().size()
                && runsOnce(mark)
                && IntStream.range(0, taps.getFirst().size()).allMatch(at -> isSame(mark, taps.getFirst(), at))
                && mark.subList(depthOf(Hints.TAP, hint, mark), mark.size() - 1).stream()
                        .allMatch(step -> ROW_BY_ROW.contains(step.name())
                                || Json.is(step.operator().path("extra_info"), "Join Type", "MARK"));
    }

    private static boolean waitsFor(List<Step> mark, List<Step> tap) {
        int fork = 0;
        while (fork < Math.min(mark.size(), tap.size()) && isSame(mark, tap, fork)) {
            fork++;
        }
        // A scan below any other operator is in a pipeline of its own, which may start at once.
        return fork < mark.size() - 1
                && JOINS.contains(mark.get(fork).name())
                && runsOnce(mark.subList(0, fork))
                && mark.subList(fork, mark.size() - 1).stream()
                        .allMatch(step ->
                                step.child() == 0 && (ROW_BY_ROW.contains(step.name()) || JOINS.contains(step.name())));
    }

    /** A recursive CTE runs its operators again and again, also those of a plain CTE that was inlined in it. */
    private static boolean runsOnce(List<Step> way) {
        return way.stream().noneMatch(step -> step.name().startsWith("REC"));
    }

    private static boolean isSame(List<Step> one, List<Step> other, int depth) {
        return one.get(depth).child() == other.get(depth).child();
    }

    /** For each operator that calls the function, the way to it and on through first children to a scan. */
    private List<List<Step>> waysTo(String function, long hint) {
        List<List<Step>> ways = new ArrayList<>();
        roots.forEach(root -> collect(root, List.of(), function, hint, ways));
        return ways;
    }

    private static void collect(
            JsonNode operator, List<Step> above, String function, long hint, List<List<Step>> ways) {
        if (calls(operator, function, hint)) {
            List<Step> way = new ArrayList<>(above);
            for (JsonNode next = operator;
                    !next.isMissingNode();
                    next = next.path("children").path(0)) {
                way.add(new Step(next, 0));
            }
            ways.add(way);
        }
        for (int child = 0; child < operator.path("children").size(); child++) {
            List<Step> way = Stream.concat(above.stream(), Stream.of(new Step(operator, child)))
                    .toList();
            collect(operator.path("children").path(child), way, function, hint, ways);
        }
    }

    private static int depthOf(String function, long hint, List<Step> way) {
        return (int) way.stream()
                .takeWhile(step -> !calls(step.operator(), function, hint))
                .count();
    }

    private static boolean calls(JsonNode operator, String function, long hint) {
        return Pattern.compile(function + "\\w*\\(" + hint + ",")
                .matcher(operator.path("extra_info").toString())
                .find();
    }
}
