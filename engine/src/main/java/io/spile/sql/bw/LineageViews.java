package io.spile.sql.bw;

import static io.spile.spi.ValueType.VARCHAR;

import io.spile.connectors.bw.query.Names;
import io.spile.spi.Parameter;
import io.spile.spi.ValueType;
import io.spile.sql.catalogue.Call;
import io.spile.sql.catalogue.SqlFunction;
import java.util.List;
import java.util.Optional;

/** The functions that show where data comes from and where it goes. */
final class LineageViews {
    private static final Parameter<String> SCOPE =
            Parameter.optional("scope", VARCHAR, "Only what leads straight into or out of this object");
    private static final Parameter<Boolean> FIELDS =
            Parameter.named("fields", ValueType.BOOLEAN, "Draws an arrow for each pair of fields");
    private static final Parameter<String> OBJECT = Parameter.optional("object_name", VARCHAR, "Where to start");
    private static final Parameter<String> SOURCE_OBJECT =
            Parameter.named("source_object", VARCHAR, "The same as object_name");
    private static final Parameter<String> SOURCE_FIELD =
            Parameter.named("source_field", VARCHAR, "Follows only this field");
    private static final Parameter<String> QUERY = Parameter.required("query_name", VARCHAR, "A query");

    private static final String NODES = """
            WITH nodes AS (
                SELECT *, row_number() OVER (ORDER BY name, kind) AS number
                FROM (SELECT src_kind AS kind, src_name AS name FROM links UNION SELECT tgt_kind, tgt_name FROM links))
            """;

    private LineageViews() {}

    static List<SqlFunction> functions() {
        return List.of(
                View.named("lineage_edges", "Lists which field feeds which", "scope = 'ZSALES'", SCOPE)
                        .giving(
                                "edge_type src_kind src_name src_field tgt_kind tgt_name tgt_field",
                                LineageViews::edges),
                View.named("lineage_graph_json", "Gives those edges and their objects as JSON", "", SCOPE)
                        .giving("lineage_graph_json", LineageViews::json),
                View.named("lineage_mermaid", "Draws the flow of data as a Mermaid diagram", "", SCOPE, FIELDS)
                        .giving("mermaid", LineageViews::mermaid),
                View.named(
                                "lineage_trace",
                                "Follows an object's fields downstream",
                                "'ZSALES_DS', source_field = 'NETPR'",
                                OBJECT,
                                SOURCE_OBJECT,
                                SOURCE_FIELD)
                        .giving(
                                "hop:INTEGER source_object source_field target_object target_field edge_type path",
                                LineageViews::trace),
                View.named(
                                "query_lineage",
                                "Follows a query's fields upstream to the source systems",
                                "'ZQ_SALES'",
                                QUERY)
                        .giving(
                                "level:INTEGER object_type object_name object_desc field_name target_type target_name target_field"
                                        + " edge_type metadata path",
                                LineageViews::upstream));
    }

    private static Lineage scoped(Call call, Workspace bw) {
        Lineage lineage = new Lineage(bw);
        call.find(SCOPE).filter(name -> !name.isBlank()).map(Names::technical).ifPresent(lineage::keepAround);
        return lineage;
    }

    private static View.Select edges(Call call, Workspace bw) {
        scoped(call, bw).addFields();
        return new View.Select(
                "SELECT DISTINCT edge_type, src_kind, src_name, src_field, tgt_kind, tgt_name, tgt_field FROM edges ORDER BY ALL");
    }

    private static View.Select json(Call call, Workspace bw) {
        scoped(call, bw).addFields();
        return new View.Select(NODES + """
                SELECT to_json({
                    'nodes': (SELECT coalesce(list({'id': name, 'type': kind} ORDER BY number), []) FROM nodes),
                    'edges': (SELECT coalesce(list(edge ORDER BY edge), []) FROM (
                        SELECT DISTINCT {'source': src_name, 'target': tgt_name, 'type': edge_type,
                                         'source_field': src_field, 'target_field': tgt_field} AS edge FROM edges))})::VARCHAR
                """);
    }

    /** Nodes are numbered and labels escaped, since BW's names may hold any character. */
    private static View.Select mermaid(Call call, Workspace bw) {
        Lineage lineage = scoped(call, bw);
        String arrows = "SELECT *, '' AS label FROM links";
        if (call.find(FIELDS).orElse(false)) {
            lineage.addFields();
            arrows =
                    "SELECT *, coalesce('|\"' || escaped(concat_ws(' to ', src_field, tgt_field)) || '\"|', '') AS label FROM edges";
        }
        bw.run(
                "CREATE MACRO escaped(text) AS"
                        + " replace(replace(replace(replace(nullif(text, ''), '#', '#35;'), '\"', '#quot;'), '<', '#lt;'), '`', '#96;')");
        return new View.Select(NODES + """
                SELECT concat_ws(chr(10), 'flowchart LR',
                    (SELECT string_agg(format('    n{}["{}<br>{}"]', number, escaped(name), escaped(kind)), chr(10) ORDER BY number) FROM nodes),
                    (SELECT string_agg(line, chr(10) ORDER BY line) FROM (
                        SELECT DISTINCT format('    n{} -->{} n{}', s.number, label, t.number) AS line FROM (%s)
                        JOIN nodes s ON s.kind = src_kind AND s.name = src_name JOIN nodes t ON t.kind = tgt_kind AND t.name = tgt_name)))
                """.formatted(arrows));
    }

    private static View.Select trace(Call call, Workspace bw) {
        String name = View.either(call, OBJECT, SOURCE_OBJECT)
                .orElseThrow(() -> new IllegalArgumentException("sap_bics_lineage_trace needs the name of an object"));
        new Lineage(bw)
                .walk(
                        Names.technical(name),
                        call.find(SOURCE_FIELD).map(Names::technical),
                        Lineage.Direction.DOWNSTREAM);
        return new View.Select("""
                SELECT DISTINCT hop, src_name, src_field, tgt_name, tgt_field, if(edge_type = 'query_usage', 'QUERY', upper(edge_type)), path
                FROM walk ORDER BY ALL
                """);
    }

    /** From the provider on, each step takes two levels: the transformation, and then its source. */
    private static View.Select upstream(Call call, Workspace bw) {
        String name = Names.technical(call.get(QUERY));
        new Lineage(bw).walk(name, Optional.empty(), Lineage.Direction.UPSTREAM);
        bw.requireRows(
                "walk SEMI JOIN queries ON COMPID = tgt_name AND hop = 1", "query", Optional.of(name), "meta_queries");
        bw.loadTexts("RSZELTTXT", "ELTUID", "TXTLG", Where.covering("ELTUID", bw.texts("SELECT COMPUID FROM queries")));
        return new View.Select("""
                WITH steps AS (
                    SELECT w.*, upper(tgt_kind) AS target, upper(edge_type) AS how, p.text, t.TXTLG
                    FROM walk w LEFT JOIN providers p ON p.name = src_name AND src_kind <> 'datasource' LEFT JOIN transformations t USING (TRANID))
                SELECT 0, 'QUERY', COMPID, TXTLG, NULL, NULL, NULL, NULL, NULL, NULL, COMPID
                FROM queries LEFT JOIN RSZELTTXT ON ELTUID = COMPUID WHERE COMPID = $1
                UNION SELECT 1, 'INFOPROVIDER', src_name, text, NULL, target, tgt_name, NULL, how, upper(src_kind), $1 || ' <- ' || src_name
                FROM steps WHERE hop = 1
                UNION SELECT 1, 'FIELD', src_name, text, src_field, target, tgt_name, tgt_field, how, upper(src_kind), path
                FROM steps WHERE hop = 1 AND src_field IS NOT NULL
                UNION SELECT 2 * min(hop) - 2, 'TRANSFORMATION', TRANID, TXTLG, NULL, target, tgt_name, NULL, how, NULL, NULL
                FROM steps WHERE TRANID IS NOT NULL GROUP BY TRANID, TXTLG, target, tgt_name, how
                UNION SELECT 2 * hop - 2, 'TRANSFORMATION_FIELD', TRANID, TXTLG, src_field, target, tgt_name, tgt_field, how, rule, path
                FROM steps WHERE TRANID IS NOT NULL AND tgt_field IS NOT NULL
                UNION SELECT 2 * hop - 1, upper(src_kind), src_name, text, src_field, target, tgt_name, tgt_field, how, rule, path
                FROM steps WHERE hop > 1 AND (src_field IS NOT NULL OR tgt_field IS NULL)
                UNION SELECT 2 * min(hop), 'SOURCE_SYSTEM', source_system, NULL, NULL, 'DATASOURCE', src_name, NULL, 'EXTRACTION', NULL, NULL
                FROM steps WHERE source_system IS NOT NULL GROUP BY source_system, src_name
                ORDER BY 1, 3, 5 NULLS FIRST, 2, 7, 8
                """, name);
    }
}
