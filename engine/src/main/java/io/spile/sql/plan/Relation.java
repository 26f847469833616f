package io.spile.sql.plan;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.spile.duckdb.Hints;
import io.spile.duckdb.SqlText;
import io.spile.spi.scan.Source;
import java.util.ArrayList;
import java.util.List;

/** A table, function or subquery that a statement reads, and the conditions that are to be put around it. */
final class Relation {
    private static final String KEYS = "__spile_keys";

    private final Span span;
    private final String name;
    private final String innerAlias;
    private final String outerAlias;
    private final List<Field> fields;
    private final List<Source> tables;
    private final List<String> marks = new ArrayList<>();
    private final List<Field> keys = new ArrayList<>();
    private final List<String> taps = new ArrayList<>();

    /**
     * @param name empty for a value that is computed from the relation's columns
     * @param type DuckDB's name for its family, or empty for text that has a collation
     */
    record Field(Relation relation, String name, String sql, String type) {

        boolean isColumn() {
            return !name.isEmpty();
        }

        boolean isInteger() {
            return SqlText.INTEGER_TYPE.matcher(type).matches();
        }

        /** Whether the rows of an SAP column that equal this one's values can be told from those values alone. */
        boolean selects(Field column) {
            return switch (column.type) {
                case "VARCHAR" -> type.equals("VARCHAR") || isInteger();
                case "DECIMAL" -> type.equals("DECIMAL") || isInteger();
                case "DATE", "BLOB" -> type.equals(column.type);
                default -> column.isInteger() && isInteger();
            };
        }

        /** As a tap takes it. */
        String asText() {
            return type.equals("BLOB") ? "hex(" + sql() + ")" : "CAST(" + sql() + " AS VARCHAR)";
        }
    }

    /**
     * @param name by which the statement calls it
     * @param innerAlias what must follow its text, and {@code outerAlias} the subquery that takes its place
     * @param columns as a plan has the fields of a struct
     * @param tables the SAP tables that it reads
     */
    Relation(Span span, String name, String innerAlias, String outerAlias, JsonNode columns, List<Source> tables) {
        this.span = span;
        this.name = name;
        this.innerAlias = innerAlias;
        this.outerAlias = outerAlias;
        this.tables = tables;
        this.fields = columns.valueStream()
                .map(column -> {
                    String called = column.path("first").asText();
                    return new Field(this, called, SqlText.identifier(called), typeOf(column.path("second")));
                })
                .toList();
    }

    /** @param column as a plan has the field of a struct */
    Field computed(String sql, JsonNode column) {
        return new Field(this, "", sql, typeOf(column.path("second")));
    }

    private static String typeOf(JsonNode type) {
        String id = type.path("id").asText();
        return type.hasNonNull("type_info") && !id.equals("DECIMAL") ? "" : id;
    }

    Span span() {
        return span;
    }

    String name() {
        return name;
    }

    List<Field> fields() {
        return fields;
    }

    List<Source> tables() {
        return tables;
    }

    void tap(long hint, List<Field> tapped) {
        String values =
                tapped.stream().map(field -> KEYS + "[" + position(field) + "]").collect(joining(", "));
        taps.add(Hints.TAP + "(" + hint + ", " + values + ")");
    }

    void mark(long hint, List<Field> marked) {
        marks.add(
                Hints.MARK + "(" + hint + ", " + marked.stream().map(Field::sql).collect(joining(", ")) + ")");
    }

    /**
     * A tap should see only the rows that pass the statement's own filters. Those go down into the inner subquery, while
     * the tap, which can fail, stays above it. DuckDB would merge the two if that subquery did not compute anything.
     */
    void addTo(Edits edits) {
        String marked = innerAlias + where(marks) + ")";
        if (!taps.isEmpty()) {
            String list = keys.stream().map(Field::asText).collect(joining(", ", "[", "]"));
            edits.surround(
                    span,
                    "(SELECT * EXCLUDE (%1$s) FROM (SELECT *, %2$s AS %1$s FROM ".formatted(KEYS, list),
                    marked + where(taps) + ")" + outerAlias);
        } else if (!marks.isEmpty()) {
            edits.surround(span, "(FROM ", marked + outerAlias);
        }
    }

    private int position(Field key) {
        if (!keys.contains(key)) {
            keys.add(key);
        }
        return keys.indexOf(key) + 1;
    }

    private static String where(List<String> conditions) {
        return conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
    }
}
