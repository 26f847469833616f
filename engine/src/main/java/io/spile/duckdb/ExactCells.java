package io.spile.duckdb;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBResultSetMetaData;
import org.jspecify.annotations.Nullable;

/**
 * The values in the current row of a result of DuckDB's driver. The driver's own objects go through the JVM's time zone
 * and the Julian calendar, which changes time stamps in an hour or on a day that those skip.
 */
public final class ExactCells {
    /** A value that Java has no object for. */
    public record TextOnly(String text) implements Serializable {}

    private static final Map<Object, TextOnly> INFINITE_DATES = Map.of(
            LocalDate.ofEpochDay(Integer.MAX_VALUE), new TextOnly("infinity"),
            LocalDate.ofEpochDay(-Integer.MAX_VALUE), new TextOnly("-infinity"));

    private final ResultSet rows;
    private final DuckDBColumnType[] types;
    private final boolean[] mayHoldTimestamps;

    public ExactCells(ResultSet rows) throws SQLException {
        this.rows = rows;
        ResultSetMetaData columns = rows.getMetaData();
        types = new DuckDBColumnType[columns.getColumnCount() + 1];
        mayHoldTimestamps = new boolean[types.length];
        for (int column = 1; column < types.length; column++) {
            String type = columns.getColumnTypeName(column);
            types[column] = DuckDBResultSetMetaData.TypeNameToType(type);
            mayHoldTimestamps[column] = type.contains("TIMESTAMP") || type.contains("VARIANT");
        }
    }

    /** A time stamp is a {@code LocalDateTime} or an {@code OffsetDateTime}. */
    public @Nullable Object value(int column) throws SQLException {
        try {
            return read(column);
        } catch (DateTimeException e) {
            throw new SQLDataException(
                    rows.getMetaData().getColumnLabel(column)
                            + " holds a value that Java has no object for. Cast it to VARCHAR",
                    "22008",
                    e);
        }
    }

    private @Nullable Object read(int column) throws SQLException {
        return switch (types[column]) {
            case TIMESTAMP, TIMESTAMP_WITH_TIME_ZONE -> timestamp(column);
            case TIMESTAMP_S, TIMESTAMP_MS, TIMESTAMP_NS -> rows.getObject(column, LocalDateTime.class);
            case DATE -> {
                Object date = rows.getObject(column);
                yield date != null && INFINITE_DATES.containsKey(date) ? INFINITE_DATES.get(date) : date;
            }
            case TIME, TIME_NS -> time(column);
            default -> mayHoldTimestamps[column] ? nested(column) : rows.getObject(column);
        };
    }

    /** Whether only DuckDB can spell the values of a column. */
    public boolean isSpeltByDuckDb(int column) {
        return switch (types[column]) {
            case BLOB, GEOMETRY, LIST, STRUCT, MAP, ARRAY, UNKNOWN, UNION -> true;
            default -> false;
        };
    }

    private @Nullable Object timestamp(int column) throws SQLException {
        long micros = rows.getLong(column);
        if (Math.abs(micros) == Long.MAX_VALUE) {
            return new TextOnly(micros > 0 ? "infinity" : "-infinity");
        }
        return types[column] == DuckDBColumnType.TIMESTAMP || rows.wasNull()
                ? rows.getObject(column, LocalDateTime.class)
                : inSystemZone(micros);
    }

    private @Nullable Object time(int column) throws SQLException {
        try {
            return rows.getObject(column);
        } catch (DateTimeException _) {
            return new TextOnly("24:00:00");
        }
    }

    private @Nullable Object nested(int column) throws SQLException {
        if (rows.getObject(column) == null) {
            return null;
        }
        Object[] chunk = requireNonNull(DriverInternals.get(rows, "currentChunk", Object[].class));
        return reread(chunk[column - 1], number(rows, "chunkIdx") - 1);
    }

    /** The driver has filled its lists and structs already, so their time stamps are replaced where they are wrong. */
    private static @Nullable Object reread(Object vector, int row) throws SQLException {
        Object[] objects = DriverInternals.get(vector, "varlen_data", Object[].class);
        if (objects != null && vector.getClass().isInstance(objects[row])) {
            // A VARIANT is a vector of one row.
            return reread(objects[row], 0);
        }
        if (objects != null && objects[row] instanceof Array list) {
            @Nullable Object[] elements = (Object[]) list.getArray();
            Object child = requireNonNull(DriverInternals.get(list, "vector", Object.class));
            int offset = number(list, "offset");
            for (int i = 0; i < elements.length; i++) {
                elements[i] = reread(child, offset + i);
            }
        } else if (objects != null && objects[row] instanceof Struct struct) {
            @Nullable Object[] fields = struct.getAttributes();
            Object[] children = requireNonNull(DriverInternals.get(struct, "values", Object[].class));
            for (int i = 0; i < fields.length; i++) {
                fields[i] = reread(children[i], number(struct, "offset"));
            }
        }
        Object value = DriverInternals.callFor(row, vector, "getObject");
        boolean isOwn = objects == null;
        if (isOwn && value instanceof Timestamp timestamp) {
            Object exact = DriverInternals.callFor(row, vector, "getLocalDateTime");
            return timestamp.toLocalDateTime().equals(exact) ? timestamp : exact;
        }
        return isOwn && value instanceof OffsetDateTime
                ? inSystemZone((Long) requireNonNull(DriverInternals.callFor(row, vector, "getLong")))
                : value;
    }

    private static int number(Object owner, String field) {
        return requireNonNull(DriverInternals.get(owner, field, Integer.class));
    }

    private static OffsetDateTime inSystemZone(long micros) {
        return OffsetDateTime.ofInstant(Instant.EPOCH.plus(micros, ChronoUnit.MICROS), ZoneId.systemDefault());
    }
}
