package io.spile.server.bind;

import static java.util.stream.Collectors.joining;

import io.spile.duckdb.SqlText;
import io.spile.server.catalog.Relation;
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
        mayFail |= !term.isHarmless();
    }

    /** With a gap that {@link #filled} closes. */
    String around(Relation relation, String alias) {
        hasView |= relation.hidesRows();
        mayFail |= !relation.computed().isEmpty();
        return areUp && relation.hidesRows()
                ? "(SELECT * FROM " + relation.inDuckDb() + " AS " + alias + " WHERE true" + gap(alias) + LIMIT + ")"
                : relation.inDuckDb();
    }

    /**
     * Repeats within a barrier those parts of a WHERE that are harmless and about its view's plain columns alone, so that they still reach SAP. A strict
     * one changes nothing there, even on the far side of an outer join.
     */
    static String filled(String from, String alias, Relation relation, List<Term> conditions) {
        return from.replace(
                gap(alias),
                conditions.stream()
                        .filter(each -> each.origin().equals(new Term.Harmless(true))
                                && each.tables().equals(Set.of(alias)))
                        .filter(each -> relation.computed().stream()
                                .noneMatch(name -> each.sql().contains(alias + "." + SqlText.identifier(name))))
                        .map(each -> " AND " + each.sql())
                        .collect(joining()));
    }

    /** No text of a client's holds a NUL. */
    private static String gap(String alias) {
        return '\0' + alias + '\0';
    }
}
