package io.spile.sql.table;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Tables that exist twice, in SAP and in DuckDB. A query names one as {@code @T}. */
final class Twins {
    private Twins() {}

    /**
     * Both get a column ID that counts the rows. The DuckDB table is filled without the code under test.
     *
     * @param keyFields how many of the first fields are the key. With none, ID is
     * @param rows stored values, with null for the database's NULL
     */
    static void add(
            DemoSql sap, String name, String kind, List<AwkwardField> fields, int keyFields, List<List<String>> rows)
            throws SQLException {
        ObjectNode table =
                JsonNodeFactory.instance.objectNode().put("name", name).put("kind", kind);
        ArrayNode declared = table.putArray("fields");
        List<String> names =
                new ArrayList<>(fields.stream().map(AwkwardField::name).toList());
        for (AwkwardField field : fields) {
            declare(declared.addObject(), field).put("key", declared.size() <= keyFields);
        }
        int idAt = keyFields == 0 ? 0 : fields.size();
        declared.insertObject(idAt).put("name", "ID").put("type", "INT4").put("key", keyFields == 0);
        names.add(idAt, "ID");
        ArrayNode stored = table.putArray("rows");
        StringJoiner tuples = new StringJoiner(", ");
        for (int id = 0; id < rows.size(); id++) {
            ArrayNode values = stored.addArray();
            List<String> meant = new ArrayList<>();
            for (int at = 0; at < fields.size(); at++) {
                values.add(rows.get(id).get(at));
                meant.add(fields.get(at).inSql(rows.get(id).get(at)));
            }
            values.insert(idAt, String.valueOf(id));
            meant.add(idAt, id + "::BIGINT");
            tuples.add(meant.stream().collect(joining(", ", "(", ")")));
        }
        sap.demo().addTable(table.toString());
        sap.sql()
                .run("CREATE OR REPLACE TABLE plain_%s AS FROM (VALUES %s) v(%s)"
                        .formatted(name, tuples, String.join(", ", names)));
    }

    static String inSap(String query) {
        return query.replaceAll("@(\\w+)", "sap_read_table('$1')");
    }

    static String inDuckDb(String query) {
        return query.replaceAll("@(\\w+)", "plain_$1");
    }

    private static ObjectNode declare(ObjectNode json, AwkwardField field) {
        String[] type = field.sapType().split(" ", -1);
        json.put("name", field.name()).put("type", type[0]);
        if (type.length > 1) {
            json.put("length", Integer.parseInt(type[1]));
        }
        if (type.length > 2) {
            json.put("decimals", Integer.parseInt(type[2]));
        }
        return type.length > 3 ? json.put("conversion_exit", type[3]) : json;
    }
}
