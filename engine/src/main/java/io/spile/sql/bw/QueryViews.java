package io.spile.sql.bw;

import static io.spile.spi.ValueType.VARCHAR;

import io.spile.connectors.bw.directory.BwTables;
import io.spile.connectors.bw.query.Names;
import io.spile.spi.Parameter;
import io.spile.sql.catalogue.Call;
import io.spile.sql.catalogue.SqlFunction;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** The views of saved queries. */
final class QueryViews {
    private static final Parameter<String> QUERY = Parameter.required("query_name", VARCHAR, "A query");
    private static final Parameter<String> ANY_QUERY =
            Parameter.optional("query_name", VARCHAR, "A query; by default all");
    private static final Parameter<String> FROM = Parameter.named("from_date", VARCHAR, "The first day");
    private static final Parameter<String> TO = Parameter.named("to_date", VARCHAR, "The last day");

    private QueryViews() {}

    static List<SqlFunction> functions() {
        return List.of(
                View.named("meta_queries", "Lists saved queries", "")
                        .giving("query infoprovider objvers compuid author lastuser modtime", (_, bw) -> queries(bw)),
                View.named(
                                "meta_query_usage",
                                "Gives the InfoProvider and the history of queries",
                                "'ZQ_SALES'",
                                ANY_QUERY)
                        .giving(
                                "query infoprovider objvers query_text created_on:DATE changed_on:DATE changed_by",
                                QueryViews::usage),
                View.named("meta_query_elements", "Lists the elements of a query", "'ZQ_SALES'", QUERY)
                        .giving(
                                "query_name element_uid element_name element_type iobjnm usage_type description selection_info formula",
                                QueryViews::elements),
                View.named(
                                "meta_query_stats",
                                "Sums up how often and how long queries ran each day",
                                "from_date = '20260101'",
                                ANY_QUERY,
                                FROM,
                                TO)
                        .giving(
                                "query_name stat_date exec_count:INTEGER avg_duration_sec:DOUBLE total_duration_sec:DOUBLE user_count:INTEGER",
                                QueryViews::statistics));
    }

    private static View.Select queries(Workspace bw) {
        SavedQueries.load(bw, "AUTHOR LASTUSER MODTIME", Optional.empty());
        return new View.Select(
                "SELECT COMPID, INFOCUBE, 'A', COMPUID, AUTHOR, LASTUSER, MODTIME FROM queries ORDER BY COMPID");
    }

    private static View.Select usage(Call call, Workspace bw) {
        SavedQueries.load(bw, "", call.find(ANY_QUERY));
        List<String> ids = bw.texts("SELECT COMPUID FROM queries");
        bw.load("RSZCOMPDIR", "COMPUID TSTPNM TSTPDAT CREATED?", Where.covering("COMPUID", ids));
        bw.loadTexts("RSZELTTXT", "ELTUID", "TXTLG", Where.covering("ELTUID", ids));
        return new View.Select(
                "SELECT COMPID, INFOCUBE, 'A', TXTLG, " + View.day("CREATED") + ", " + View.day("TSTPDAT")
                        + ", TSTPNM FROM queries LEFT JOIN RSZCOMPDIR USING (COMPUID) LEFT JOIN RSZELTTXT ON ELTUID = COMPUID"
                        + " ORDER BY COMPID");
    }

    /** A selection names a variable, and a formula its operands, by their ids. */
    private static View.Select elements(Call call, Workspace bw) {
        SavedQueries.load(bw, "", Optional.of(call.get(QUERY)));
        Where where = SavedQueries.loadElements(bw);
        bw.load("RSZELTDIR", "ELTUID DEFTP SUBDEFTP MAPNAME", where);
        bw.load("RSZCALC", "ELTUID STEPNR OPERA OPER1 OPER2", where);
        bw.loadTexts("RSZELTTXT", "ELTUID", "TXTLG", where);
        return new View.Select("""
                WITH names AS (
                    SELECT ELTUID AS uid, coalesce(nullif(MAPNAME, ''), nullif(TXTLG, '')) AS name
                    FROM RSZELTDIR LEFT JOIN RSZELTTXT USING (ELTUID)),
                objects AS (
                    SELECT ELTUID, string_agg(IOBJNM, ',' ORDER BY NOT is_figure, IOBJNM) AS iobjnm, bool_and(is_figure) AS only_figures
                    FROM used GROUP BY ELTUID),
                selections AS (
                    SELECT ELTUID, string_agg(concat_ws(' ', IOBJNM, SIGN, OPT, coalesce(l.name, LOW), nullif(coalesce(h.name, HIGH), '')),
                                              '; ' ORDER BY IOBJNM, LOW) AS selection
                    FROM RSZRANGE LEFT JOIN names l ON l.uid = LOW LEFT JOIN names h ON h.uid = HIGH
                    WHERE IOBJNM <> '1KYFNM' GROUP BY ELTUID),
                formulas AS (
                    SELECT ELTUID, string_agg(trim(concat_ws(' ', coalesce(a.name, OPER1), OPERA, coalesce(b.name, OPER2))),
                                              '; ' ORDER BY STEPNR) AS formula
                    FROM RSZCALC LEFT JOIN names a ON a.uid = OPER1 LEFT JOIN names b ON b.uid = OPER2 GROUP BY ELTUID)
                SELECT COMPID, ELTUID, MAPNAME,
                       CASE WHEN DEFTP IN ('FML', 'CKF') THEN 'CAL'
                            WHEN DEFTP = 'SEL' AND SUBDEFTP = 'CHA' THEN 'CHA'
                            WHEN DEFTP = 'SEL' AND only_figures THEN 'KYF'
                            ELSE DEFTP END AS kind,
                       iobjnm, LAYTP, TXTLG, selection, formula
                FROM elements LEFT JOIN RSZELTDIR USING (ELTUID) LEFT JOIN RSZELTTXT USING (ELTUID) LEFT JOIN objects USING (ELTUID)
                LEFT JOIN selections USING (ELTUID) LEFT JOIN formulas USING (ELTUID)
                ORDER BY LAYTP NULLS FIRST, kind, iobjnm, MAPNAME, ELTUID
                """);
    }

    private static View.Select statistics(Call call, Workspace bw) {
        BwTables.Days days = new BwTables.Days(
                "CALDAY",
                call.find(FROM).map(day -> Names.day("from_date", day)).orElse(LocalDate.of(1, 1, 1)),
                call.find(TO).map(day -> Names.day("to_date", day)).orElse(LocalDate.of(9999, 12, 31)));
        bw.load(
                "RSDDSTAT_OLAP",
                "OBJNAME CALDAY STEPUID UNAME EVTIME",
                Where.is("HANDLETP", "OLAP")
                        .and("OBJNAME", call.find(ANY_QUERY))
                        .and(days));
        return new View.Select("SELECT OBJNAME, " + View.day("CALDAY") + """
                , count(DISTINCT STEPUID), sum(EVTIME::DOUBLE) / count(DISTINCT STEPUID), sum(EVTIME::DOUBLE), count(DISTINCT UNAME)
                FROM RSDDSTAT_OLAP WHERE OBJNAME <> '' GROUP BY OBJNAME, CALDAY ORDER BY 1, 2
                """);
    }
}
