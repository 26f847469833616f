package io.spile.demo.hana;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** Behind a {@link Facade}, a {@link ResultSet}. */
final class StandInResult {
    private final StandInConnection connection;
    private final ResultSet duck;
    private final StandInColumns columns;
    private long row;

    StandInResult(StandInConnection connection, ResultSet duck) throws SQLException {
        this.connection = connection;
        this.duck = duck;
        this.columns = StandInColumns.of(duck.getMetaData());
    }

    public ResultSetMetaData getMetaData() {
        return Facade.of(ResultSetMetaData.class, columns);
    }

    public boolean next() throws SQLException {
        connection.observer().beforeRow(++row);
        boolean found = duck.next();
        // A result whose connection has gone must not seem to have ended.
        connection.duck();
        return found;
    }

    public boolean wasNull() throws SQLException {
        return duck.wasNull();
    }

    public @Nullable String getString(int column) throws SQLException {
        String stored = duck.getString(column);
        return stored == null ? null : connection.observer().text(stored);
    }

    public boolean getBoolean(int column) throws SQLException {
        return duck.getBoolean(column);
    }

    public long getLong(int column) throws SQLException {
        return duck.getLong(column);
    }

    public float getFloat(int column) throws SQLException {
        return duck.getFloat(column);
    }

    public double getDouble(int column) throws SQLException {
        return duck.getDouble(column);
    }

    public byte @Nullable [] getBytes(int column) throws SQLException {
        return duck.getBytes(column);
    }

    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        BigDecimal value = duck.getBigDecimal(column);
        return value != null && columns.types().get(column - 1).scale() == null ? value.stripTrailingZeros() : value;
    }

    public @Nullable Date getDate(int column, Calendar calendar) throws SQLException {
        LocalDate value = duck.getObject(column, LocalDate.class);
        return value == null ? null : new Date(millis(value.atStartOfDay(), calendar));
    }

    public @Nullable Time getTime(int column, Calendar calendar) throws SQLException {
        LocalTime value = duck.getObject(column, LocalTime.class);
        return value == null ? null : new Time(millis(value.atDate(LocalDate.EPOCH), calendar));
    }

    public @Nullable Timestamp getTimestamp(int column, Calendar calendar) throws SQLException {
        LocalDateTime value = duck.getObject(column, LocalDateTime.class);
        if (value == null) {
            return null;
        }
        Timestamp timestamp = new Timestamp(millis(value, calendar));
        timestamp.setNanos(value.get(ChronoField.NANO_OF_SECOND));
        return timestamp;
    }

    public void close() throws SQLException {
        duck.close();
    }

    private static long millis(LocalDateTime value, Calendar calendar) {
        calendar.clear();
        calendar.set(
                value.getYear(),
                value.getMonthValue() - 1,
                value.getDayOfMonth(),
                value.getHour(),
                value.getMinute(),
                value.getSecond());
        return calendar.getTimeInMillis();
    }
}
