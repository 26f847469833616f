package io.spile.connectors.odp;

import io.spile.connectors.rfc.Range;
import io.spile.connectors.table.field.TableField;
import io.spile.spi.scan.SourceException;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A line of the selection on a field. Lines combine by OR within a field, by AND between fields. */
public record Filter(String field, Range range) implements Serializable {
    /** What users call the parts of a filter. */
    public static final List<String> KEYS = List.of("FIELDNAME", "SIGN", "OP", "LOW", "HIGH");

    public Filter {
        field = field.strip().toUpperCase(Locale.ROOT);
    }

    /** @param parts by their {@link #KEYS} */
    public static Filter of(Map<String, String> parts) {
        String field = parts.get("FIELDNAME");
        String low = parts.get("LOW");
        if (field == null || low == null) {
            throw new SourceException("A filter needs FIELDNAME and LOW");
        }
        return new Filter(
                field,
                new Range(
                        parts.getOrDefault("SIGN", ""),
                        parts.getOrDefault("OP", ""),
                        low,
                        parts.getOrDefault("HIGH", "")));
    }

    /** SAP may compare the values as text, so that '400' would not find 0400, and '2026-03-31' lie before 20260101. */
    Filter asStoredIn(TableField target) {
        return permission().equals("SEL_PATTERN")
                ? this
                : new Filter(
                        field,
                        new Range(
                                range.sign(),
                                range.operator(),
                                stored(range.low(), target),
                                stored(range.high(), target)));
    }

    private static String stored(String value, TableField target) {
        if (value.isBlank()) {
            return value;
        }
        return switch (target.kind()) {
            case NUMC ->
                value.matches("[0-9]+") ? "0".repeat(Math.max(0, target.length() - value.length())) + value : value;
            case DATE -> digitsLike("20260131", value, target);
            case TIME -> digitsLike("143000", value, target);
            default -> value;
        };
    }

    private static String digitsLike(String example, String value, TableField target) {
        if (value.length() != example.length() || !value.matches("[0-9]+")) {
            throw new SourceException("A filter on " + target.name() + " takes values as SAP stores them, such as '"
                    + example + "', and not '" + value + "'");
        }
        return value;
    }

    /** The column of ET_FIELDS that says whether a field allows this. */
    String permission() {
        return switch (range.operator()) {
            case "EQ", "NE" -> "SEL_EQUAL";
            case "CP", "NP" -> "SEL_PATTERN";
            default -> "SEL_BETWEEN";
        };
    }

    Map<String, String> row() {
        Map<String, String> row = range.row();
        row.put("FIELDNAME", field);
        return row;
    }
}
