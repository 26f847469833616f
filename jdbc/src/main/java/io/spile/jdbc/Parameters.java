package io.spile.jdbc;

import static java.util.Map.entry;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.lang.reflect.Method;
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
import java.util.function.Supplier;
import org.duckdb.DuckDBDate;
import org.jspecify.annotations.Nullable;

/** The parameters of a prepared statement, kept here because DuckDB's statement may be made anew. */
final class Parameters {
    private static final int MAX_DIGITS = 38;

    private interface Setter {
        void applyTo(PreparedStatement statement) throws SQLException;
    }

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

    private final Map<Integer, Setter> setters = new HashMap<>();

    static boolean isSetter(Method method) {
        return method.getDeclaringClass() == PreparedStatement.class
                && method.getName().startsWith("set");
    }

    void set(Method method, Object[] arguments) throws SQLException {
        int index = (Integer) arguments[0];
        Object value = arguments[1];
        Object option = arguments.length > 2 ? arguments[2] : null;
        if (value instanceof InputStream
                || value instanceof Reader
                || method.getName().equals("setNull")) {
            Supplier<Object[]> repeatable = repeatable(arguments);
            setters.put(index, statement -> Handler.forward(statement, method, repeatable.get()));
        } else {
            Object exact = value == null ? null : exact(value, option, "Parameter " + index);
            // A Timestamp is both a time on a clock and an instant, and the parameter's type tells which is meant.
            Object instant =
                    value instanceof Timestamp timestamp ? timestamp.toInstant().atOffset(ZoneOffset.UTC) : null;
            setters.put(
                    index,
                    statement -> statement.setObject(
                            index, instant != null && takesInstant(statement, index) ? instant : exact));
        }
    }

    void clear() {
        setters.clear();
    }

    Parameters copy() {
        Parameters copy = new Parameters();
        copy.setters.putAll(setters);
        return copy;
    }

    void applyTo(PreparedStatement statement) throws SQLException {
        statement.clearParameters();
        for (Setter setter : setters.values()) {
            setter.applyTo(statement);
        }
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

    /** A stream can be read only once. */
    private static Supplier<Object[]> repeatable(Object[] arguments) throws SQLException {
        try {
            if (arguments[1] instanceof InputStream stream) {
                byte[] bytes = stream.readAllBytes();
                return () -> with(arguments, new ByteArrayInputStream(bytes));
            }
            if (arguments[1] instanceof Reader reader) {
                String text = reader.readAllAsString();
                return () -> with(arguments, new StringReader(text));
            }
            return () -> arguments;
        } catch (IOException e) {
            throw new SQLException("Cannot read parameter " + arguments[0] + ": " + e, e);
        }
    }

    private static Object[] with(Object[] arguments, Object value) {
        Object[] changed = arguments.clone();
        changed[1] = value;
        return changed;
    }
}
