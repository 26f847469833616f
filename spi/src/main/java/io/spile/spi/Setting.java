package io.spile.spi;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * An option that holds for all the reads of a session or a run. It always has a value.
 *
 * @param names setting any of them sets them all
 * @param check throws to refuse a value
 */
public record Setting<T>(List<String> names, ValueType<T> type, T defaultValue, String description, Consumer<T> check)
        implements Declaration {
    /** The engine's own, which a connector may read as it reads Spile's. It is empty in a front that has no engine. */
    public static final Setting<String> MEMORY_LIMIT = of("memory_limit", ValueType.VARCHAR, "", "");

    public Setting {
        names = List.copyOf(names);
    }

    public static <T> Setting<T> of(String name, ValueType<T> type, T defaultValue, String description) {
        return new Setting<>(List.of(name), type, defaultValue, description, unused -> {});
    }

    public Setting<T> alsoNamed(String alias) {
        List<String> all = Stream.concat(names.stream(), Stream.of(alias)).toList();
        return new Setting<>(all, type, defaultValue, description, check);
    }

    public Setting<T> checkedBy(Consumer<T> check) {
        return new Setting<>(names, type, defaultValue, description, check);
    }

    /** The checked value that some text stands for. */
    public T parse(String text) {
        T value = type.parse(name(), text);
        check.accept(value);
        return value;
    }

    @Override
    public String name() {
        return names.getFirst();
    }
}
