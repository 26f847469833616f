package io.spile.jdbc;

import static java.util.Map.entry;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.HashMap;
import java.util.Map;
import org.duckdb.DuckDBDate;
import org.jspecify.annotations.Nullable;

/** The parameters of a prepared statement, kept here because DuckDB's statement may be made anew. */
final class Parameters {
    /** The length of a stream that is to be read to its end. */
    static final int ALL = Integer.MAX_VALUE;

    private static final int MAX_DIGITS = 38;

    private record Value(@Nullable Object exact, @Nullable Object instant) {}

    /** What {@code setObject} converts to. DuckDB's driver would cut an integer, and take NUMERIC for DOUBLE. */
    private static final Map<Integer, Class<?>> CLASSES = Map.ofEntries(
            entry(Types.BIT, Boolean.class),
            entry(Types.BOOLEAN, Boolean.class),
            entry(Types.TINYINT, Byte.class),
            entry(Types.SMALLINT, Short.class),
            entry(Types.INTEGER, Integer.class),
            entry(Types.BIGINT, Long.class),
            entry(Types.REAL, Float.class),
            entry(Types.FLOAT, Double.class),
            entry(Types.DOUBLE, Double.class),
            entry(Types.DECIMAL, BigDecimal.class),
            entry(Types.NUMERIC, BigDecimal.class),
            entry(Types.CHAR, String.class),
            entry(Types.VARCHAR, String.class),
            entry(Types.LONGVARCHAR, String.class),
            entry(Types.NVARCHAR, String.class),
            entry(Types.DATE, LocalDate.class),
            entry(Types.TIME, LocalTime.class));

    private final Map<Integer, Value> values = new HashMap<>();

    /** @param option a calendar, or the SQL type to convert to */
    void set(int index, @Nullable Object value, @Nullable Object option) throws SQLException {
        // A Timestamp is both a time on a clock and an instant, and the parameter's type tells which is meant.
        values.put(
                index,
                new Value(
                        value == null ? null : exact(value, option, "Parameter " + index),
                        value instanceof Timestamp timestamp
                                ? timestamp.toInstant().atOffset(ZoneOffset.UTC)
                                : null));
    }

    void clear() {
        values.clear();
    }

    Parameters copy() {
        Parameters copy = new Parameters();
        copy.values.putAll(values);
        return copy;
    }

    void applyTo(PreparedStatement statement) throws SQLException {
        statement.clearParameters();
        for (Map.Entry<Integer, Value> parameter : values.entrySet()) {
            Value value = parameter.getValue();
            boolean isInstant = value.instant() != null && takesInstant(statement, parameter.getKey());
            statement.setObject(parameter.getKey(), isInstant ? value.instant() : value.exact());
        }
    }

    /** At once, since a stream can be read only once. */
    static byte @Nullable [] read(@Nullable InputStream stream, long length) throws SQLException {
        try {
            return stream == null ? null : stream.readNBytes(most(length));
        } catch (IOException e) {
            throw new SQLException("Cannot read a parameter: " + e, e);
        }
    }

    static @Nullable String read(@Nullable Reader reader, long length) throws SQLException {
        try {
            String text = reader == null ? null : reader.readAllAsString();
            return text == null ? null : text.substring(0, Math.min(text.length(), most(length)));
        } catch (IOException e) {
            throw new SQLException("Cannot read a parameter: " + e, e);
        }
    }

    /** As with DuckDB's driver, a negative length stands for all. */
    private static int most(long length) {
        return length < 0 ? ALL : (int) Math.min(length, ALL);
    }

    /** The elements of an array or a struct. */
    static @Nullable Object[] exact(@Nullable Object[] given) throws SQLException {
        @Nullable Object[] exact = new Object[given.length];
        for (int i = 0; i < given.length; i++) {
            Object element = given[i];
            exact[i] = element == null ? null : exact(element, null, "Element " + (i + 1));
        }
        return exact;
    }

    private static boolean takesInstant(PreparedStatement statement, int index) throws SQLException {
        ParameterMetaData parameters = statement.getParameterMetaData();
        return index <= parameters.getParameterCount()
                && parameters.getParameterType(index) == Types.TIMESTAMP_WITH_TIMEZONE;
    }

    /** DuckDB's driver makes NULL of a number that no DECIMAL holds. */
    private static BigDecimal decimal(BigDecimal given, String holder) throws SQLException {
        BigDecimal number = digits(given) > MAX_DIGITS ? given.stripTrailingZeros() : given;
        if (digits(number) > MAX_DIGITS) {
            throw new SQLDataException(
                    holder + " has more than the " + MAX_DIGITS + " digits of a DECIMAL. Round it, or give a double",
                    "22003");
        }
        return number.scale() < 0 ? number.setScale(0) : number;
    }

    private static long digits(BigDecimal number) {
        return Math.max((long) number.precision() - number.scale(), 0) + Math.max(number.scale(), 0);
    }

    /** Nothing that the caller can change afterwards, or that DuckDB's driver would take through a time zone. */
    private static Object exact(Object given, @Nullable Object option, String holder) throws SQLException {
        Calendar calendar = option instanceof Calendar callers ? callers : null;
        Object value = switch (given) {
            case Date date -> SqlTimes.shown(date, calendar).toLocalDate();
            case Time time -> SqlTimes.shown(time, calendar).toLocalTime();
            case java.util.Date timestamp -> SqlTimes.shown(timestamp, calendar);
            case Instant instant -> instant.atOffset(ZoneOffset.UTC);
            case ZonedDateTime zoned -> zoned.toOffsetDateTime();
            case byte[] bytes -> bytes.clone();
            default -> given;
        };
        Object code = option instanceof SQLType type ? type.getVendorTypeNumber() : option;
        Class<?> type = code instanceof Integer ? CLASSES.get(code) : null;
        return switch (type == null ? value : Conversions.convert(value, type, null, holder)) {
            case LocalDate date -> new EpochDay(date);
            case BigDecimal number -> decimal(number, holder);
            case Object other -> other;
        };
    }

    /** DuckDB's driver makes a {@code java.sql.Date} of a {@code LocalDate}, which moves ten days of 1582. */
    private static final class EpochDay extends DuckDBDate {
        private final long day;

        EpochDay(LocalDate date) {
            super(new Date(0));
            this.day = date.toEpochDay();
        }

        @Override
        public long getDaysSinceEpoch() {
            return day;
        }
    }
}
