package io.spile.server.bind;

import static java.util.stream.Collectors.joining;

import io.spile.duckdb.SqlText;
import io.spile.server.catalog.Relation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps a client from learning of the rows that a published view leaves out. DuckDB may try a client's condition before the view's own,
 * and one that fails on such a row would tell of it. So where any part of a query could fail, each such view is read behind a barrier,
 * through which only harmless conditions pass.
 */
final class Barriers {
    /** DuckDB moves no condition past a limit. */
    private static final String LIMIT = " LIMIT 4000000000000000000";

    private final boolean areUp;
    /** The columns that stand for an expression within such a view, which may fail wherever DuckDB takes a condition on them. */
    private final Set<String> computed = new HashSet<>();

    private boolean mayFail;
    private boolean hasView;

    Barriers(boolean areUp) {
        this.areUp = areUp;
    }

    /** Of a query that was bound without them. */
    boolean areNeeded() {
        return mayFail && hasView;
    }

    /** For what DuckDB may compute before it has left rows out. */
    void watch(Term term) {
        mayFail |= !term.isHarmless() || usesComputed(term);
    }

    /** For a column of a query in FROM or WITH. One that only passes a view's on does no harm until {@link #passOn its user} tests it. */
    void watchOutput(Term term) {
        mayFail |= !term.isHarmless();
    }

    void passOn(Term output, Term column) {
        if (usesComputed(output)) {
            computed.add(column.sql());
        }
    }

    /** With a gap that {@link #filled} closes. */
    String around(Relation relation, String alias) {
        hasView |= relation.hidesRows();
        relation.computed().forEach(name -> computed.add(alias + "." + SqlText.identifier(name)));
        return areUp && relation.hidesRows()
                ? "(SELECT * FROM " + relation.inDuckDb() + " AS " + alias + " WHERE true" + gap(alias) + LIMIT + ")"
                : relation.inDuckDb();
    }

    /**
     * Repeats within a barrier those parts of a WHERE that are harmless and about its view's plain columns alone, so that they still reach SAP. A strict
     * one changes nothing there, even on the far side of an outer join.
     */
    String filled(String from, String alias, List<Term> conditions) {
        return from.replace(
                gap(alias),
                conditions.stream()
                        .filter(each -> each.origin().equals(new Term.Harmless(true))
                                && each.tables().equals(Set.of(alias)))
                        .filter(each -> !usesComputed(each))
                        .map(each -> " AND " + each.sql())
                        .collect(joining()));
    }

    private boolean usesComputed(Term term) {
        return !computed.isEmpty() && term.columns().stream().anyMatch(computed::contains);
    }

    /** No text of a client's holds a NUL. */
    private static String gap(String alias) {
        return '\0' + alias + '\0';
    }
}
