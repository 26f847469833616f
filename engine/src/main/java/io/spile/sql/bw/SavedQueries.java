package io.spile.sql.bw;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Loads saved queries and the elements that they are made of. */
final class SavedQueries {
    private SavedQueries() {}

    /** Makes the table {@code queries}, without those that BW generates for its providers. */
    static void load(Workspace bw, String moreFields, Optional<String> name) {
        bw.load(
                "RSRREPDIR",
                ("COMPUID COMPID INFOCUBE " + moreFields).strip(),
                Where.is("COMPTYPE", "REP").and("COMPID", name));
        bw.run("CREATE TABLE queries AS FROM RSRREPDIR WHERE NOT starts_with(COMPID, '!!')");
        bw.requireRows("queries", "query", name, "meta_queries");
    }

    /**
     * Makes the tables {@code elements}, with all that the queries reach, and {@code used}, with the InfoObjects of each.
     * Elements are shared between queries and may refer to each other, so none is fetched twice.
     */
    static Where loadElements(Workspace bw) {
        String fields = "SELTUID TELTUID LAYTP POSN";
        bw.fill("RSZELTXREF", fields, _ -> {});
        Set<String> seen = new HashSet<>();
        List<String> next = bw.texts("SELECT COMPUID FROM queries");
        while (!next.isEmpty()) {
            seen.addAll(next);
            Where where = Where.covering("SELTUID", next);
            bw.load("RSZELTXREF", fields, where);
            next = where.equals(Where.ALL)
                    ? List.of()
                    : bw.texts("SELECT DISTINCT TELTUID FROM RSZELTXREF").stream()
                            .filter(uid -> !seen.contains(uid))
                            .toList();
        }
        bw.run("""
                CREATE TABLE elements AS
                WITH RECURSIVE reached(COMPID, ELTUID, LAYTP) AS (
                    SELECT COMPID, COMPUID, NULL::VARCHAR FROM queries
                    UNION SELECT COMPID, TELTUID, x.LAYTP FROM reached JOIN RSZELTXREF x ON SELTUID = ELTUID)
                FROM reached
                """);
        Where where = Where.covering("ELTUID", bw.texts("SELECT DISTINCT ELTUID FROM elements"));
        bw.load("RSZSELECT", "ELTUID IOBJNM", where);
        bw.load("RSZRANGE", "ELTUID IOBJNM SIGN OPT LOW HIGH LOWFLAG HIGHFLAG", where);
        bw.run("""
                CREATE TABLE used AS
                SELECT ELTUID, IOBJNM, false AS is_figure FROM RSZSELECT WHERE IOBJNM NOT IN ('1KYFNM', '')
                UNION SELECT ELTUID, LOW, true FROM RSZRANGE WHERE IOBJNM = '1KYFNM' AND LOWFLAG <> '3'
                """);
        return where;
    }
}
