package io.spile.jdbc;

import io.spile.duckdb.EngineException;
import io.spile.duckdb.Failures;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.sql.Wrapper;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Stands in front of an object of DuckDB's driver. JDBC's interfaces have some 600 methods, of which Spile changes
 * forty, so a handler picks those by name and forwards the others.
 */
abstract class Handler implements InvocationHandler {
    private static final Object[] NONE = {};

    /** The object of DuckDB's driver, which {@code unwrap} also gives. */
    abstract Wrapper target() throws SQLException;

    /** For the caller's own use. */
    Wrapper unwrapped() throws SQLException {
        return target();
    }

    abstract @Nullable Object handle(Method method, Object[] arguments) throws SQLException;

    final <T> T proxy(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(Handler.class.getClassLoader(), new Class<?>[] {type}, this));
    }

    @Override
    public final @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given) throws SQLException {
        Object[] arguments = Objects.requireNonNullElse(given, NONE);
        if (method.getDeclaringClass() == Object.class) {
            return switch (method.getName()) {
                case "equals" -> proxy == arguments[0];
                case "hashCode" -> System.identityHashCode(proxy);
                default -> "Spile " + proxy.getClass().getInterfaces()[0].getSimpleName();
            };
        }
        if (method.getDeclaringClass() == Wrapper.class) {
            Class<?> wanted = (Class<?>) arguments[0];
            if (wanted.isInstance(proxy)) {
                return method.getName().equals("unwrap") ? proxy : true;
            }
            return method.getName().equals("unwrap") ? unwrapped().unwrap(wanted) : target().isWrapperFor(wanted);
        }
        try {
            return handle(method, arguments);
        } catch (IllegalArgumentException | EngineException failure) {
            throw new SQLException(Failures.message(failure), failure);
        }
    }

    static @Nullable Object forward(Object target, Method method, Object[] arguments) throws SQLException {
        try {
            return method.invoke(target, arguments);
        } catch (IllegalAccessException e) {
            throw new LinkageError("Cannot call " + method, e);
        } catch (InvocationTargetException e) {
            switch (e.getCause()) {
                case SQLException failure -> throw failure;
                case RuntimeException failure -> throw failure;
                case Error failure -> throw failure;
                case null, default -> throw new SQLException(e);
            }
        }
    }
}
