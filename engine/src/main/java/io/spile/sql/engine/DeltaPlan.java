package io.spile.sql.engine;

import com.fasterxml.jackson.databind.JsonNode;
import io.spile.sql.plan.PhysicalPlan;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * DuckDB's plan for a statement. A scan cannot see what becomes of its rows: under {@code ORDER BY … LIMIT} it is read
 * to its end, and most of them are thrown away.
 */
record DeltaPlan(List<JsonNode> roots) {
    private static final Pattern CUTS = Pattern.compile("LIMIT|TOP_N|SAMPLE");
    private static final Pattern STORES =
            Pattern.compile("INSERT|CREATE_TABLE|MERGE_INTO|UPDATE|DELETE|COPY|SET_VARIABLE");

    /** What becomes of a scan's rows. Filters, joins and aggregates have used a row, and so count as passing it on. */
    enum Fate {
        STORED,
        STORED_IN_PART,
        RETURNED,
        DROPPED;

        Fate belowCut() {
            return this == STORED || this == STORED_IN_PART ? STORED_IN_PART : DROPPED;
        }
    }

    static DeltaPlan of(String sql, Dispatch dispatch) throws SQLException {
        List<JsonNode> roots = PhysicalPlan.of(sql, dispatch::query).roots();
        if (roots.isEmpty()) {
            throw new SQLException("Cannot read DuckDB's plan for this statement");
        }
        return new DeltaPlan(roots);
    }

    /** The fates of all scans of a function; none if there is no such scan. */
    Set<Fate> fates(String function, Fate ofResult) {
        Set<Fate> fates = EnumSet.noneOf(Fate.class);
        for (JsonNode root : roots) {
            visit(root, node -> node.path("name").asText().equalsIgnoreCase(function), ofResult, fates);
        }
        return fates;
    }

    private static void visit(JsonNode node, Predicate<JsonNode> isScan, Fate above, Set<Fate> fates) {
        String name = node.path("name").asText();
        // A LIMIT in a correlated subquery is planned as a window that numbers the rows.
        boolean cuts = CUTS.matcher(name).find() || detail(node, "Projections").equals("limit_rownum");
        Fate fate = STORES.matcher(name).find() ? Fate.STORED : cuts ? above.belowCut() : above;
        if (isScan.test(node)) {
            fates.add(fate);
        } else if (name.equals("CTE")) {
            visitCte(node, isScan, fate, fates);
        } else {
            node.path("children").forEach(child -> visit(child, isScan, fate, fates));
        }
    }

    /** The first child fills the CTE, and the second reads it wherever it names its index. */
    private static void visitCte(JsonNode cte, Predicate<JsonNode> isScan, Fate above, Set<Fate> fates) {
        JsonNode definition = cte.path("children").path(0);
        JsonNode use = cte.path("children").path(1);
        String index = detail(cte, "Table Index");
        Set<Fate> ofCte = EnumSet.noneOf(Fate.class);
        visit(use, node -> index.equals(detail(node, "CTE Index")), above, ofCte);
        for (Fate fate : ofCte.isEmpty() ? Set.of(Fate.DROPPED) : ofCte) {
            visit(definition, isScan, fate, fates);
        }
        visit(use, isScan, above, fates);
    }

    private static String detail(JsonNode node, String key) {
        return node.path("extra_info").path(key).asText();
    }
}
