package io.spile.sql.engine;

import io.spile.spi.Once;
import io.spile.spi.scan.Source;
import io.spile.sql.catalogue.SqlFunction;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The sources of one execution. DuckDB binds a call several times, and each time must not cost a visit to SAP. */
final class BoundSources {
    private record Key(String function, @Nullable Object arguments) {}

    private final Map<Key, Once<Source>> sources = new ConcurrentHashMap<>();

    Source get(SqlFunction function, List<@Nullable Object> arguments, Supplier<Source> bind) {
        return sources.computeIfAbsent(new Key(function.name(), comparable(arguments)), _ -> new Once<>(bind))
                .get();
    }

    /** An array equals only itself, and the order of a struct's fields may matter. */
    private static @Nullable Object comparable(@Nullable Object value) {
        if (value instanceof Map<?, ?> struct) {
            return Map.entry(new ArrayList<>(struct.keySet()), comparable(new ArrayList<>(struct.values())));
        }
        if (value instanceof List<?> list) {
            return comparable(list);
        }
        return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
    }

    private static List<@Nullable Object> comparable(List<?> values) {
        List<@Nullable Object> copy = new ArrayList<>();
        for (Object value : values) {
            copy.add(comparable(value));
        }
        return copy;
    }
}
