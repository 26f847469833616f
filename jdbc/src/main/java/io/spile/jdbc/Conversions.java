package io.spile.jdbc;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import io.spile.duckdb.ExactCells.TextOnly;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Blob;
import java.sql.Date;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoUnit;
import java.util.Calendar;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Gives a value the class that a getter or setter asks for. What that class cannot hold is an error. */
final class Conversions {
    private static final String OUT_OF_RANGE = "22003";
    private static final String NO_SUCH_TIME = "22008";
    private static final String INVALID_CAST = "22018";

    /** As {@code java.sql.Timestamp} spells itself. */
    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(NANO_OF_SECOND, 1, 9, true)
            .toFormatter(Locale.ROOT);

    private interface Conversion {
        Object apply(Object value, @Nullable Calendar calendar) throws SQLException;
    }

    private static final Map<Class<?>, Conversion> BY_CLASS = Map.ofEntries(
            to(String.class, (value, _) -> text(value)),
            to(Reader.class, (value, _) -> new StringReader(text(value))),
            to(Boolean.class, (value, _) -> truth(value)),
            to(Byte.class, (value, _) -> number(value).byteValueExact()),
            to(Short.class, (value, _) -> number(value).shortValueExact()),
            to(Integer.class, (value, _) -> number(value).intValueExact()),
            to(Long.class, (value, _) -> number(value).longValueExact()),
            to(BigInteger.class, (value, _) -> number(value).toBigIntegerExact()),
            to(BigDecimal.class, (value, _) -> number(value)),
            to(Float.class, (value, _) -> (float) nearest(value, Float.MAX_VALUE)),
            to(Double.class, (value, _) -> nearest(value, Double.MAX_VALUE)),
            to(byte[].class, (value, _) -> bytes((Blob) value)),
            to(InputStream.class, (value, _) -> ((Blob) value).getBinaryStream()),
            to(UUID.class, (value, _) -> UUID.fromString((String) value)),
            to(LocalDateTime.class, Conversions::dateTime),
            to(LocalDate.class, (value, calendar) -> dateTime(value, calendar).toLocalDate()),
            to(LocalTime.class, Conversions::time),
            to(OffsetTime.class, (value, _) -> ((LocalTime) value).atOffset(ZoneOffset.UTC)),
            to(Instant.class, (value, _) -> ((OffsetDateTime) value).toInstant()),
            to(Timestamp.class, Conversions::timestamp),
            to(
                    Date.class,
                    (value, calendar) ->
                            existing(SqlTimes.date(dateTime(value, calendar).toLocalDate(), calendar))),
            to(Time.class, (value, calendar) -> existing(SqlTimes.time(time(value, calendar), calendar))));

    private Conversions() {}

    /**
     * @param type {@code Object} for the class that JDBC gives a value of its SQL type, or an exact one if that cannot hold it
     * @param calendar shows the classes of {@code java.sql}; null for the JVM's
     * @param holder how a message names the column or parameter
     */
    static <T> T convert(Object value, Class<T> type, @Nullable Calendar calendar, String holder) throws SQLException {
        if (value instanceof TextOnly(String text) && type != String.class) {
            throw new SQLDataException(
                    holder + " holds " + text + ", which Java has no object for. Use getString, or cast it to VARCHAR",
                    NO_SUCH_TIME);
        }
        if (type == Object.class && value instanceof LocalDateTime dateTime) {
            Optional<Timestamp> timestamp = SqlTimes.timestamp(dateTime, calendar);
            return type.cast(timestamp.isPresent() ? timestamp.get() : dateTime);
        }
        try {
            return type.cast(
                    type.isInstance(value)
                            ? value
                            : BY_CLASS.getOrDefault(type, (same, _) -> same).apply(value, calendar));
        } catch (ArithmeticException e) {
            throw new SQLDataException(
                    holder + " holds " + text(value) + ", which does not fit in " + type.getSimpleName()
                            + ". Use BigDecimal",
                    OUT_OF_RANGE,
                    e);
        } catch (NoSuchInstant e) {
            throw new SQLDataException(
                    holder + " holds " + text(value) + ", which " + type.getName()
                            + " would change, since its time zone or calendar skips that. Use getObject with a class of java.time, or getString",
                    NO_SUCH_TIME,
                    e);
        } catch (ClassCastException | IllegalArgumentException | DateTimeException _) {
            // Without the value and the cause, which quotes it: a parameter may be a password.
            throw new SQLDataException(
                    holder + " holds a value that cannot be converted to " + type.getSimpleName(), INVALID_CAST);
        }
    }

    private static final class NoSuchInstant extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private static Map.Entry<Class<?>, Conversion> to(Class<?> type, Conversion conversion) {
        return Map.entry(type, conversion);
    }

    private static String text(Object value) {
        return switch (value) {
            case TextOnly(String text) -> text;
            case BigDecimal number -> number.toPlainString();
            case LocalDateTime dateTime -> TIMESTAMP.format(dateTime);
            default -> value.toString();
        };
    }

    private static byte[] bytes(Blob blob) throws SQLException {
        return blob.length() == 0 ? new byte[0] : blob.getBytes(1, (int) blob.length());
    }

    /** SAP's flags are X and blank. */
    private static boolean truth(Object value) {
        String text =
                value instanceof Number ? number(value).stripTrailingZeros().toPlainString() : ((String) value).strip();
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "1", "true", "t", "x" -> true;
            case "0", "false", "f", "" -> false;
            default -> throw new IllegalArgumentException();
        };
    }

    private static BigDecimal number(Object value) {
        return switch (value) {
            case BigDecimal number -> number;
            case Integer number -> BigDecimal.valueOf(number.longValue());
            case Long number -> BigDecimal.valueOf(number);
            // The shortest digits that give a large one back are not its own.
            case Double whole when whole == Math.rint(whole) -> new BigDecimal(whole);
            case Number number -> new BigDecimal(number.toString());
            case Boolean truth -> truth ? BigDecimal.ONE : BigDecimal.ZERO;
            // As with DuckDB's driver.
            case LocalDateTime dateTime -> number(dateTime.atOffset(ZoneOffset.UTC));
            case OffsetDateTime dateTime -> number(ChronoUnit.MICROS.between(Instant.EPOCH, dateTime.toInstant()));
            default -> new BigDecimal(value.toString().strip());
        };
    }

    /** Whoever asks for a floating-point number asks for the nearest, but not for infinity. */
    private static double nearest(Object value, double max) {
        boolean isFloating = value instanceof Double || value instanceof Float;
        double nearest =
                isFloating ? ((Number) value).doubleValue() : number(value).doubleValue();
        if (Math.abs(nearest) > max && !(isFloating && Double.isInfinite(nearest))) {
            throw new ArithmeticException();
        }
        return nearest;
    }

    private static LocalDateTime dateTime(Object value, @Nullable Calendar calendar) {
        return switch (value) {
            case LocalDate date -> date.atStartOfDay();
            case OffsetDateTime instant ->
                instant.atZoneSameInstant(
                                calendar == null
                                        ? ZoneId.systemDefault()
                                        : calendar.getTimeZone().toZoneId())
                        .toLocalDateTime();
            case String text ->
                text.contains(":")
                        ? LocalDateTime.parse(text.strip().replace(' ', 'T'))
                        : LocalDate.parse(text.strip()).atStartOfDay();
            default -> (LocalDateTime) value;
        };
    }

    private static LocalTime time(Object value, @Nullable Calendar calendar) {
        return switch (value) {
            case LocalTime time -> time;
            case OffsetTime time -> time.toLocalTime();
            case String text -> LocalTime.parse(text.strip());
            case LocalDate _ -> throw new IllegalArgumentException();
            default -> dateTime(value, calendar).toLocalTime();
        };
    }

    private static Timestamp timestamp(Object value, @Nullable Calendar calendar) {
        return value instanceof OffsetDateTime instant
                ? Timestamp.from(instant.toInstant())
                : existing(SqlTimes.timestamp(dateTime(value, calendar), calendar));
    }

    private static <T> T existing(Optional<T> value) {
        return value.orElseThrow(NoSuchInstant::new);
    }
}
