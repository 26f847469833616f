package io.spile.demo.database;

import io.spile.demo.dictionary.DataType;
import io.spile.demo.dictionary.FieldValues;
import io.spile.demo.dictionary.TableField;
import java.math.BigDecimal;

/** How DuckDB holds a field's values. A "stored" value is the text that DuckDB would print for the cell. */
enum Storage {
    /** The canonical text itself. */
    TEXT("VARCHAR"),

    /** The digits of a number without its decimal point, which Java reads without making an object. */
    UNSCALED("BIGINT"),

    /** A number that no type of DuckDB holds with its range and scale: a prefix that sorts as it does, then its text. */
    SORTABLE("VARCHAR");

    /** Stands for a blank cell in an UNSCALED column. No value has that many digits. */
    static final long BLANK = Long.MIN_VALUE;

    private static final int MAX_UNSCALED_DIGITS = 18;
    private static final int PREFIX_DIGITS = 34;
    private static final int EXPONENT_BIAS = 50_000;
    private static final int PREFIX_LENGTH = "+50000".length() + PREFIX_DIGITS;

    private final String sqlType;

    Storage(String sqlType) {
        this.sqlType = sqlType;
    }

    static Storage of(TableField field) {
        DataType type = field.type();
        if (!type.isNumber()) {
            return TEXT;
        }
        return type.isFloating() || field.length() > MAX_UNSCALED_DIGITS ? SORTABLE : UNSCALED;
    }

    String sqlType() {
        return sqlType;
    }

    static String store(TableField field, String value) {
        return switch (of(field)) {
            case TEXT -> value;
            case UNSCALED -> Long.toString(unscaled(value));
            case SORTABLE -> value.isEmpty() ? "" : sortablePrefix(new BigDecimal(value)) + value;
        };
    }

    static long unscaled(String value) {
        return value.isEmpty() ? BLANK : Long.parseLong(value.replace(".", ""));
    }

    static String load(TableField field, String stored) {
        return switch (of(field)) {
            case TEXT -> stored;
            case UNSCALED -> {
                long unscaled = Long.parseLong(stored);
                yield unscaled == BLANK
                        ? ""
                        : BigDecimal.valueOf(unscaled, field.decimals()).toPlainString();
            }
            case SORTABLE -> stored.isEmpty() ? "" : stored.substring(PREFIX_LENGTH);
        };
    }

    /** The order of DuckDB, which for text is that of the code points. */
    static int compare(TableField field, String stored, String otherStored) {
        return of(field) == UNSCALED
                ? Long.compare(Long.parseLong(stored), Long.parseLong(otherStored))
                : compareCodePoints(stored, otherStored);
    }

    static String literal(TableField field, String value) {
        String stored = store(field, value);
        return of(field) == UNSCALED ? stored : Sql.text(stored);
    }

    /** The part of a column or literal that counts in a comparison: 1.5 equals 1.50. */
    static String comparable(TableField field, String expression) {
        return of(field) == SORTABLE ? "left(" + expression + ", " + PREFIX_LENGTH + ")" : expression;
    }

    /** The column as ABAP reads it, with NULL as the initial value. */
    static String selected(TableField field) {
        String column = "coalesce(" + Sql.name(field.name()) + ", " + literal(field, FieldValues.initial(field)) + ")";
        return of(field) == SORTABLE ? "substr(" + column + ", " + (PREFIX_LENGTH + 1) + ")" : column;
    }

    private static int compareCodePoints(String one, String other) {
        for (int i = 0; i < Math.min(one.length(), other.length()); i++) {
            if (one.charAt(i) != other.charAt(i)) {
                return Integer.compare(one.codePointAt(i), other.codePointAt(i));
            }
        }
        return Integer.compare(one.length(), other.length());
    }

    private static String sortablePrefix(BigDecimal number) {
        if (number.signum() == 0) {
            return "1".repeat(PREFIX_LENGTH);
        }
        String digits = number.unscaledValue().abs().toString();
        String magnitude = (EXPONENT_BIAS + number.precision() - number.scale())
                + digits
                + "0".repeat(PREFIX_DIGITS - digits.length());
        if (number.signum() > 0) {
            return "2" + magnitude;
        }
        StringBuilder complement = new StringBuilder("0");
        magnitude.chars().forEach(digit -> complement.append('9' - digit));
        return complement.toString();
    }
}
