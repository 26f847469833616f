package io.spile.duckdb;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Reaches what DuckDB's JDBC driver keeps private. This is why its version is pinned. */
final class DriverInternals {
    private DriverInternals() {}

    static <T> @Nullable T get(Object owner, String field, Class<T> type) {
        try {
            return type.cast(field(owner, field).get(owner));
        } catch (ReflectiveOperationException e) {
            throw NativeConnection.wrongLibrary(e);
        }
    }

    static void set(Object owner, String field, Object value) {
        try {
            field(owner, field).set(owner, value);
        } catch (ReflectiveOperationException e) {
            throw NativeConnection.wrongLibrary(e);
        }
    }

    /** Calls a method that takes the index of a row. */
    static @Nullable Object callFor(int row, Object owner, String name) throws SQLException {
        try {
            Method method = owner.getClass().getDeclaredMethod(name, int.class);
            method.setAccessible(true);
            return method.invoke(owner, row);
        } catch (InvocationTargetException e) {
            throw failure(e);
        } catch (ReflectiveOperationException e) {
            throw NativeConnection.wrongLibrary(e);
        }
    }

    /** Calls one of the driver's JNI methods. */
    static @Nullable Object callNative(String name, @Nullable Object... arguments) throws SQLException {
        try {
            for (Method method : Class.forName("org.duckdb.DuckDBNative").getDeclaredMethods()) {
                if (method.getName().equals(name)) {
                    method.setAccessible(true);
                    return method.invoke(null, arguments);
                }
            }
            throw new NoSuchMethodException(name);
        } catch (InvocationTargetException e) {
            throw failure(e);
        } catch (ReflectiveOperationException e) {
            throw NativeConnection.wrongLibrary(e);
        }
    }

    private static SQLException failure(InvocationTargetException e) {
        return e.getCause() instanceof SQLException failure ? failure : new SQLException(e.getCause());
    }

    private static Field field(Object owner, String name) throws NoSuchFieldException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
