package io.spile.spi;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Supplier;

/** A scope, and its end. */
public final class ResourceScope implements Scope, AutoCloseable {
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

    public synchronized <T> List<T> all(Class<T> type) {
        return objects.values().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    @Override
    public void close() {
        Closing.each(takeNewestFirst(), ResourceScope::close);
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
                throw new IllegalStateException(e.getMessage(), e);
            }
        }
    }
}
