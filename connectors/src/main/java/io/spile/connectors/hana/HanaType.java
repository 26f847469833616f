package io.spile.connectors.hana;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column in HANA.
 *
 * @param length in digits, characters or bytes
 */
public record HanaType(Kind kind, String name, int length, int scale) {
    /** HANA's calendar goes from the 4th of that October straight to the 15th. */
    private static final LocalDate LAST_JULIAN_DAY = LocalDate.of(1582, 10, 4);

    private static final LocalDate FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15);
    /** That of SMALLDECIMAL, the narrower of the two. */
    private static final int LARGEST_EXPONENT = 368;

    /** Each with the Java class of its values. */
    public enum Kind {
        /** {@code Boolean}. */
        BOOLEAN,
        /** {@code Long}, from 0 to 255. */
        TINYINT,
        /** {@code Long}. */
        SMALLINT,
        /** {@code Long}. */
        INTEGER,
        /** {@code Long}. */
        BIGINT,
        /** {@code BigDecimal}. */
        DECIMAL,
        /** {@code BigDecimal}: SMALLDECIMAL, and DECIMAL with no precision. */
        FLOATING_DECIMAL,
        /** {@code Double}. */
        REAL,
        /** {@code Double}. */
        DOUBLE,
        /** {@code LocalDate}. */
        DATE,
        /** {@code LocalTime}, in seconds. */
        TIME,
        /** {@code LocalDateTime}, in seconds. */
        SECONDDATE,
        /** {@code LocalDateTime}, with seven decimals. */
        TIMESTAMP,
        /** {@code String}. */
        TEXT,
        /** {@code String}: large objects, and types such as ALPHANUM that HANA compares by rules of their own. */
        OTHER_TEXT,
        /** {@code byte[]}. */
        BINARY,
        /** {@code byte[]} that HANA cannot compare. */
        OTHER_BINARY
    }

    /** @param scale null if there is no fixed one */
    static HanaType of(String name, int length, @Nullable Integer scale) {
        Kind kind = switch (name) {
            case "BOOLEAN", "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "REAL", "DOUBLE" -> Kind.valueOf(name);
            case "DATE", "TIME", "SECONDDATE", "TIMESTAMP" -> Kind.valueOf(name);
            case "DAYDATE" -> Kind.DATE;
            case "SECONDTIME" -> Kind.TIME;
            case "LONGDATE" -> Kind.TIMESTAMP;
            case "DECIMAL" -> scale == null ? Kind.FLOATING_DECIMAL : Kind.DECIMAL;
            case "SMALLDECIMAL" -> Kind.FLOATING_DECIMAL;
            case "VARCHAR", "NVARCHAR" -> Kind.TEXT;
            case "VARBINARY" -> Kind.BINARY;
            case "BINARY", "BLOB", "ST_GEOMETRY", "ST_POINT", "REAL_VECTOR" -> Kind.OTHER_BINARY;
            default -> Kind.OTHER_TEXT;
        };
        return new HanaType(kind, name, length, scale == null ? 0 : scale);
    }

    /** Whether a value of this kind's class survives as it is. HANA cuts surplus decimals off without a word. */
    public boolean holds(Object value) {
        return switch (kind) {
            case BOOLEAN, BIGINT, OTHER_TEXT, OTHER_BINARY -> true;
            case TINYINT -> isWithin((Long) value, 0, 255);
            case SMALLINT -> isWithin((Long) value, Short.MIN_VALUE, Short.MAX_VALUE);
            case INTEGER -> isWithin((Long) value, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case DECIMAL -> {
                BigDecimal number = ((BigDecimal) value).stripTrailingZeros();
                yield number.signum() == 0
                        || (number.scale() <= scale && (long) number.precision() - number.scale() <= length - scale);
            }
            case FLOATING_DECIMAL -> {
                BigDecimal number = ((BigDecimal) value).stripTrailingZeros();
                yield number.precision() <= length && isWithin(number.scale(), -LARGEST_EXPONENT, LARGEST_EXPONENT);
            }
            case REAL -> Float.isFinite(((Double) value).floatValue());
            case DOUBLE -> Double.isFinite((Double) value);
            case DATE -> isDay((LocalDate) value);
            case TIME -> ((LocalTime) value).get(ChronoField.NANO_OF_SECOND) == 0;
            case SECONDDATE, TIMESTAMP -> {
                LocalDateTime moment = (LocalDateTime) value;
                int step = kind == Kind.TIMESTAMP ? 100 : 1_000_000_000;
                yield isDay(moment.toLocalDate()) && moment.get(ChronoField.NANO_OF_SECOND) % step == 0;
            }
            case TEXT -> ((String) value).length() <= length;
            case BINARY -> ((byte[]) value).length <= length;
        };
    }

    private static boolean isWithin(long value, long least, long most) {
        return value >= least && value <= most;
    }

    private static boolean isDay(LocalDate day) {
        return isWithin(day.getYear(), 1, 9999) && !(day.isAfter(LAST_JULIAN_DAY) && day.isBefore(FIRST_GREGORIAN_DAY));
    }

    @Override
    public String toString() {
        return switch (kind) {
            case DECIMAL -> name + "(" + length + "," + scale + ")";
            case TEXT, BINARY -> name + "(" + length + ")";
            default -> name;
        };
    }
}
