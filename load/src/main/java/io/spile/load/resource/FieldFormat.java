package io.spile.load.resource;

import io.spile.duckdb.SqlText;
import io.spile.spi.Dataset;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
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

    static Map<String, FieldFormat> of(Map<String, Dataset.Width> widths) {
        Map<String, FieldFormat> formats = new HashMap<>();
        widths.forEach((column, width) ->
                formats.put(column, new FieldFormat(kind(width.filling()), Math.max(width.length(), 0), 0)));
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

    private static String kind(Dataset.Filling filling) {
        return switch (filling) {
            case DIGITS -> DIGITS;
            case PADDED -> PADDED;
            case TEXT -> TEXT;
        };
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
}
