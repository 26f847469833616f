package io.spile.spi;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A parameter of a connector or of a SQL function. Its name is matched in any letter case, and NULL counts as leaving it out.
 *
 * @param aliases what fronts other than SQL may call it too
 * @param check throws to refuse a value
 */
public record Parameter<T>(
        String name, ValueType<T> type, Kind kind, String description, List<String> aliases, Consumer<T> check) {
    /** The parameter that {@link Request#secret} reads. */
    public static final Parameter<String> SECRET =
            named("secret", ValueType.VARCHAR, "The secret to use; it may be left out if there is only one");

    /** In the order in which a function must list its parameters. */
    public enum Kind {
        REQUIRED,
        OPTIONAL,
        VARARGS,
        NAMED
    }

    public Parameter {
        aliases = List.copyOf(aliases);
    }

    public Parameter(String name, ValueType<T> type, Kind kind, String description) {
        this(name, type, kind, description, List.of(), value -> {});
    }

    /** Given by position. */
    public static <T> Parameter<T> required(String name, ValueType<T> type, String description) {
        return new Parameter<>(name, type, Kind.REQUIRED, description);
    }

    /** Given by position, by name, or not at all. */
    public static <T> Parameter<T> optional(String name, ValueType<T> type, String description) {
        return new Parameter<>(name, type, Kind.OPTIONAL, description);
    }

    /** Any number of further values by position. */
    public static <T> Parameter<List<T>> varargs(String name, ValueType<T> type, String description) {
        return new Parameter<>(name, type.list(), Kind.VARARGS, description);
    }

    /** Given by name, or not at all. */
    public static <T> Parameter<T> named(String name, ValueType<T> type, String description) {
        return new Parameter<>(name, type, Kind.NAMED, description);
    }

    public Parameter<T> alsoNamed(String... others) {
        return new Parameter<>(name, type, kind, description, List.of(others), check);
    }

    public Parameter<T> checkedBy(Consumer<T> other) {
        return new Parameter<>(name, type, kind, description, aliases, other);
    }

    /** Its name, and then its aliases. */
    public List<String> names() {
        return Stream.concat(Stream.of(name), aliases.stream()).toList();
    }

    /** @param owner how a message names the parameter */
    public T read(String owner, @Nullable Object argument) {
        T value = type.read(owner, argument);
        check.accept(value);
        return value;
    }

    /** The SQL type of one argument. */
    public String sqlType() {
        return kind == Kind.VARARGS && type instanceof ValueType.ListOf<?> list
                ? list.element().sql()
                : type.sql();
    }
}
