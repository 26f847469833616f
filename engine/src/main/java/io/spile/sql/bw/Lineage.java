package io.spile.sql.bw;

import java.util.Optional;

/**
 * The graph of how data flows. It is built between objects first, in the table {@code links}, and cut down to what is
 * asked for; only then are the far larger tables of fields read, into {@code edges}.
 */
final class Lineage {
    enum Direction {
        DOWNSTREAM("src", "tgt"),
        UPSTREAM("tgt", "src");

        private final String from;
        private final String to;

        Direction(String from, String to) {
            this.from = from;
            this.to = to;
        }

        /** Fills in {@code FROM_} and {@code TO_}. */
        private String sql(String template) {
            return template.replace("FROM_", from + "_").replace("TO_", to + "_");
        }
    }

    private final Workspace bw;

    Lineage(Workspace bw) {
        this.bw = bw;
        Providers.loadAll(bw);
        Providers.loadParts(bw, Optional.empty());
        Transformations.load(bw, Where.ALL);
        SavedQueries.load(bw, "", Optional.empty());
        bw.load("RSDCUBEMULTI", "INFOCUBE PARTCUBE", Where.ALL);
        bw.run("""
                CREATE MACRO kind(type) AS CASE type
                    WHEN 'RSDS' THEN 'datasource' WHEN 'CUBE' THEN 'infocube' WHEN 'MPRO' THEN 'infocube'
                    WHEN 'IOBJ' THEN 'infoobject' WHEN 'HCPR' THEN 'compositeprovider' WHEN 'TRCS' THEN 'infosource'
                    WHEN 'ELEM' THEN 'query' WHEN 'FBPA' THEN 'odsview' ELSE lower(type) END
                """);
        bw.run("""
                CREATE TABLE links AS
                SELECT 'transformation' AS edge_type, kind(SOURCETYPE) AS src_kind, source AS src_name, kind(TARGETTYPE) AS tgt_kind,
                       TARGETNAME AS tgt_name, TRANID, source_system FROM transformations
                UNION SELECT 'composition', kind(type), part, kind('HCPR'), composite, NULL, NULL FROM parts
                UNION SELECT 'composition', kind(coalesce(type, 'IOBJ')), PARTCUBE, kind('MPRO'), INFOCUBE, NULL, NULL
                      FROM RSDCUBEMULTI LEFT JOIN providers ON name = PARTCUBE
                UNION SELECT 'query_usage', kind(coalesce(type, 'IOBJ')), INFOCUBE, 'query', COMPID, NULL, NULL
                      FROM queries LEFT JOIN providers ON name = INFOCUBE
                """);
    }

    /** Keeps what leads straight into or out of an object. */
    void keepAround(String name) {
        bw.run("DELETE FROM links WHERE $1 NOT IN (src_name, tgt_name)", name);
    }

    void keepReachable(String name, Direction direction) {
        bw.run(direction.sql("""
                DELETE FROM links WHERE FROM_name NOT IN (
                    WITH RECURSIVE reached(name) AS (SELECT ?::VARCHAR UNION SELECT TO_name FROM reached JOIN links ON FROM_name = name)
                    FROM reached)
                """), name);
    }

    /** A link whose fields BW does not tell, such as an expert routine's, becomes one edge with NULL for both. */
    void addFields() {
        Transformations.loadRules(bw, bw.texts("SELECT DISTINCT TRANID FROM links WHERE TRANID IS NOT NULL"));
        Providers.loadMappings(
                bw,
                bw.texts(
                        "SELECT DISTINCT tgt_name FROM links WHERE edge_type = 'composition' AND tgt_kind = kind('HCPR')"));
        bw.run("DELETE FROM queries WHERE COMPID NOT IN (SELECT tgt_name FROM links WHERE edge_type = 'query_usage')");
        SavedQueries.loadElements(bw);
        bw.run("""
                CREATE TABLE edges AS SELECT row_number() OVER () AS id, * FROM (
                    SELECT l.*, source_field AS src_field, target_field AS tgt_field, min(RULETYPE) AS rule
                    FROM links l LEFT JOIN rules USING (TRANID) WHERE edge_type = 'transformation' GROUP BY ALL
                    UNION SELECT l.*, source_field, target_field, NULL
                    FROM links l LEFT JOIN mappings ON composite = tgt_name AND part = src_name WHERE edge_type = 'composition'
                    UNION SELECT l.*, split_part(IOBJNM, '__', 1), IOBJNM, NULL
                    FROM links l LEFT JOIN (FROM elements JOIN used USING (ELTUID)) ON COMPID = tgt_name WHERE edge_type = 'query_usage')
                """);
    }

    /**
     * Makes the table {@code walk}: the edges that a field leads to, each once and by its shortest path, so that a cycle
     * ends. An edge without fields may carry any, and a constant leads nowhere upstream.
     */
    void walk(String name, Optional<String> field, Direction direction) {
        keepReachable(name, direction);
        addFields();
        String arrow = direction == Direction.DOWNSTREAM ? " -> " : " <- ";
        String step = "concat_ws('.', e.TO_name, e.TO_field)";
        String anyField = "(e.src_field IS NULL AND e.tgt_field IS NULL)";
        bw.run(
                direction.sql(
                        "CREATE TABLE walk AS SELECT e.*, 1 AS hop, concat_ws('.', e.FROM_name, e.FROM_field) || '"
                                + arrow
                                + "' || " + step
                                + " AS path FROM edges e WHERE e.FROM_name = $1 AND ($2 = '' OR e.FROM_field = $2 OR "
                                + anyField + ")"),
                name,
                field.orElse(""));
        for (int hop = 1;
                !bw.texts("SELECT 1 FROM walk WHERE hop = " + hop + " LIMIT 1").isEmpty();
                hop++) {
            bw.run(direction.sql("""
                    INSERT INTO walk SELECT e.*, w.hop + 1, min(w.path || '%s' || %s)
                    FROM walk w JOIN edges e ON e.FROM_kind = w.TO_kind AND e.FROM_name = w.TO_name
                    WHERE w.hop = %s AND e.id NOT IN (SELECT id FROM walk)
                      AND (e.FROM_field = w.TO_field OR (w.src_field IS NULL AND w.tgt_field IS NULL) OR (w.TO_field IS NOT NULL AND %s))
                    GROUP BY ALL
                    """.formatted(arrow, step, hop, anyField)));
        }
    }
}
