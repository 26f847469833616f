package io.spile.connectors.hana;

import io.spile.connectors.hana.HanaException.Reason;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * A table or a view, as HANA's SYS views describe it. JDBC's own metadata would call procedures in the server.
 *
 * @param key the columns of the primary key in its order, or none
 */
public record HanaTable(String schema, String name, List<HanaColumn> columns, List<String> key, boolean isView) {
    private static final String COLUMNS = """
            SELECT SCHEMA_NAME, TABLE_NAME, COLUMN_NAME, DATA_TYPE_NAME, "LENGTH", SCALE, "POSITION", 0 AS IS_VIEW \
            FROM SYS.TABLE_COLUMNS WHERE SCHEMA_NAME IN (?, ?) AND TABLE_NAME IN (?, ?) \
            UNION ALL \
            SELECT SCHEMA_NAME, VIEW_NAME, COLUMN_NAME, DATA_TYPE_NAME, "LENGTH", SCALE, "POSITION", 1 AS IS_VIEW \
            FROM SYS.VIEW_COLUMNS WHERE SCHEMA_NAME IN (?, ?) AND VIEW_NAME IN (?, ?) \
            ORDER BY "POSITION"
            """;
    private static final String KEY = """
            SELECT COLUMN_NAME FROM SYS.CONSTRAINTS \
            WHERE SCHEMA_NAME = ? AND TABLE_NAME = ? AND IS_PRIMARY_KEY = 'TRUE' ORDER BY "POSITION"
            """;

    public HanaTable {
        columns = List.copyOf(columns);
        key = List.copyOf(key);
    }

    /** A name means itself or its upper-case form, whichever exists. In double quotes it means only itself. */
    public static HanaTable find(HanaSession session, String schema, String table) throws SQLException {
        List<String> names = new ArrayList<>();
        for (String name : List.of(schema, table, schema, table)) {
            names.addAll(spellings(name));
        }
        Map<List<String>, List<HanaColumn>> found = new LinkedHashMap<>();
        HanaRows rows = session.query(COLUMNS, names);
        boolean isView = false;
        while (rows.next()) {
            isView = rows.get(7) instanceof Number flag && flag.intValue() == 1;
            int length = rows.get(4) instanceof Number number ? number.intValue() : 0;
            Integer scale = rows.get(5) instanceof Number number ? number.intValue() : null;
            found.computeIfAbsent(List.of(text(rows, 0), text(rows, 1)), unused -> new ArrayList<>())
                    .add(new HanaColumn(text(rows, 2), HanaType.of(text(rows, 3), length, scale)));
        }
        if (found.isEmpty()) {
            throw new HanaException(
                    Reason.NOT_FOUND,
                    0,
                    "HANA has no table or view " + schema + "." + table + " that this user may see. Check the name,"
                            + " and the user's SELECT privilege");
        }
        if (found.size() > 1) {
            List<String> candidates = found.keySet().stream()
                    .map(each -> quote(each.getFirst()) + "." + quote(each.getLast()))
                    .sorted()
                    .toList();
            throw new HanaException(
                    Reason.REFUSED,
                    0,
                    schema + "." + table + " may be " + String.join(" or ", candidates)
                            + ". Put the names in double quotes");
        }
        Map.Entry<List<String>, List<HanaColumn>> only =
                found.entrySet().iterator().next();
        List<String> key = new ArrayList<>();
        for (rows = session.query(KEY, only.getKey()); rows.next(); ) {
            key.add(text(rows, 0));
        }
        return new HanaTable(only.getKey().getFirst(), only.getKey().getLast(), only.getValue(), key, isView);
    }

    /** As {@link #find}, but refuses a table that S/4HANA has replaced by a view, whose rows would be out of date. */
    public static HanaTable findForReading(HanaSession session, String schema, String table) throws SQLException {
        HanaTable found = find(session, schema, table);
        ReplacementObjects.refuseIfReplaced(session, found);
        return found;
    }

    /** Schema and name as SQL needs them. */
    public String quoted() {
        return quote(schema) + "." + quote(name);
    }

    static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    private static List<String> spellings(String name) {
        if (name.length() > 2 && name.startsWith("\"") && name.endsWith("\"")) {
            String exact = name.substring(1, name.length() - 1).replace("\"\"", "\"");
            return List.of(exact, exact);
        }
        return List.of(name, name.toUpperCase(Locale.ROOT));
    }

    private static String text(HanaRows rows, int column) throws SQLException {
        return (String) Objects.requireNonNull(rows.get(column));
    }
}
