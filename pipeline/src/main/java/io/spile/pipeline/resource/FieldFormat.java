package io.spile.pipeline.resource;

import io.spile.duckdb.SqlText;
import io.spile.sources.hana.HanaType;
import io.spile.sources.odata.model.Property;
import io.spile.sources.scan.Column;
import io.spile.sources.scan.ColumnType;
import io.spile.sources.table.field.FieldKind;
import io.spile.sources.table.field.TableField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a field spells its values, which its SQL type does not tell: a NUMC that grows by two digits stays a VARCHAR, but
 * its 0001 becomes 000001.
 *
 * @param length 0 if there is none
 */
public record FieldFormat(String kind, int length, int decimals) {
    private static final String DIGITS = "digits";
    /** SAP fills, or may fill, a value up to the length. */
    private static final String PADDED = "padded";

    private static final String TEXT = "text";
    private static final String NUMBER = "number";
    private static final Pattern FILLED_NUMBER = Pattern.compile("0[0-9]*");
    private static final Pattern SIZED = Pattern.compile("([a-z]+)\\(([0-9]{1,10})(?:,([0-9]{1,9}))?\\)");

    public static Map<String, FieldFormat> ofFields(List<TableField> fields) {
        Map<String, FieldFormat> formats = new HashMap<>();
        fields.forEach(field -> formats.put(field.name(), of(field)));
        return formats;
    }

    /** A service does not tell which of its texts have leading zeros, beyond those that it marks as digits. */
    public static Map<String, FieldFormat> ofProperties(List<Property> properties) {
        Map<String, FieldFormat> formats = new HashMap<>();
        for (Property property : properties) {
            property.facets().maxLength().ifPresent(length -> formats.put(property.name(), padded(length)));
        }
        return formats;
    }

    /** HANA stores a NUMC as any other text. */
    public static Map<String, FieldFormat> ofHana(List<Column> columns, List<HanaType> types) {
        Map<String, FieldFormat> formats = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            HanaType type = types.get(i);
            if (type.kind() == HanaType.Kind.TEXT || type.kind() == HanaType.Kind.BINARY) {
                formats.put(columns.get(i).name(), padded(type.length()));
            }
        }
        return formats;
    }

    /** For each column, by its type where nothing more is declared. */
    static Map<String, FieldFormat> completed(Map<String, FieldFormat> declared, List<Column> columns) {
        Map<String, FieldFormat> formats = new HashMap<>(declared);
        columns.forEach(column -> formats.putIfAbsent(column.name(), of(column.type())));
        return formats;
    }

    static FieldFormat parse(String text) {
        Matcher sized = SIZED.matcher(text);
        return sized.matches()
                ? new FieldFormat(
                        sized.group(1),
                        Integer.parseInt(sized.group(2)),
                        sized.group(3) == null ? 0 : Integer.parseInt(sized.group(3)))
                : new FieldFormat(text, 0, 0);
    }

    /** Whether each value that is not blank has exactly the length. */
    boolean isDigits() {
        return kind.equals(DIGITS);
    }

    boolean isPadded() {
        return kind.equals(PADDED) && length > 0;
    }

    boolean isText() {
        return kind.equals(TEXT);
    }

    /** Whether zeros make up a value's whole length: before a number, or after bytes. */
    boolean isFilled(@Nullable Object value) {
        return switch (value) {
            case String text ->
                text.length() == length && FILLED_NUMBER.matcher(text).matches();
            case byte[] bytes -> bytes.length == length && bytes[length - 1] == 0;
            case null, default -> false;
        };
    }

    /** Whether each value of an earlier format is spelled and ordered in this one as it was. */
    boolean continues(FieldFormat earlier) {
        boolean mayGrow = kind.equals(earlier.kind) && (kind.equals(TEXT) || kind.equals(NUMBER));
        return equals(earlier)
                || (mayGrow && decimals >= earlier.decimals && length - decimals >= earlier.length - earlier.decimals);
    }

    @Override
    public String toString() {
        return length == 0 ? kind : kind + "(" + length + (decimals == 0 ? "" : "," + decimals) + ")";
    }

    private static FieldFormat of(TableField field) {
        if (field.kind() == FieldKind.NUMC) {
            return new FieldFormat(DIGITS, field.length(), 0);
        }
        if (field.padsNumbers() || field.kind().isFixedRaw()) {
            return padded(field.length());
        }
        ColumnType type = field.columnType(false);
        return type == ColumnType.Simple.VARCHAR && field.length() > 0
                ? new FieldFormat(TEXT, field.length(), 0)
                : of(type);
    }

    private static FieldFormat of(ColumnType type) {
        return switch (type) {
            case ColumnType.Decimal decimal -> new FieldFormat(NUMBER, decimal.precision(), decimal.scale());
            case ColumnType.Simple.SMALLINT -> new FieldFormat(NUMBER, 5, 0);
            case ColumnType.Simple.INTEGER -> new FieldFormat(NUMBER, 10, 0);
            case ColumnType.Simple.BIGINT -> new FieldFormat(NUMBER, 19, 0);
            default -> new FieldFormat(SqlText.type(type), 0, 0);
        };
    }

    private static FieldFormat padded(int length) {
        return new FieldFormat(PADDED, Math.max(length, 0), 0);
    }
}
