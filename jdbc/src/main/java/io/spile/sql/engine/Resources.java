package io.spile.sql.engine;

import io.spile.duckdb.Closing;
import io.spile.duckdb.Failures;
import io.spile.sql.catalogue.Scope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Supplier;

/** A scope, and its end. */
final class Resources implements Scope, AutoCloseable {
    private final SequencedMap<Class<?>, Object> objects = new LinkedHashMap<>();
    private boolean closed;

    @Override
    public synchronized <T> T get(Class<T> type, Supplier<T> create) {
        if (closed) {
            throw new IllegalStateException("What owned this " + type.getSimpleName() + " has ended");
        }
        // Not computeIfAbsent: one object may be made from another.
        Object object = objects.get(type);
        if (object == null) {
            object = create.get();
            objects.put(type, object);
        }
        return type.cast(object);
    }

    synchronized <T> List<T> all(Class<T> type) {
        return objects.values().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    @Override
    public void close() {
        Closing.each(takeNewestFirst(), Resources::close);
    }

    private synchronized List<Object> takeNewestFirst() {
        closed = true;
        List<Object> taken = List.copyOf(objects.sequencedValues().reversed());
        objects.clear();
        return taken;
    }

    private static void close(Object object) {
        if (object instanceof AutoCloseable resource) {
            try {
                resource.close();
            } catch (Exception e) {
                throw new IllegalStateException(Failures.message(e), e);
            }
        }
    }
}
