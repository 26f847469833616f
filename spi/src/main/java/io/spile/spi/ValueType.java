package io.spile.spi;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The type of a parameter or a setting, by its name in SQL, and the Java class of its values. */
public sealed interface ValueType<T> {
    ValueType<String> VARCHAR = new Plain<>("VARCHAR", String.class);
    ValueType<Boolean> BOOLEAN = new Plain<>("BOOLEAN", Boolean.class);
    ValueType<Long> INTEGER = new Whole("INTEGER", Integer.MIN_VALUE, Integer.MAX_VALUE);
    ValueType<Long> BIGINT = new Whole("BIGINT", Long.MIN_VALUE, Long.MAX_VALUE);
    ValueType<Long> UINTEGER = new Whole("UINTEGER", 0, 0xFFFF_FFFFL);
    /** A value from 2^63 on is refused. */
    ValueType<Long> UBIGINT = new Whole("UBIGINT", 0, Long.MAX_VALUE);

    /**
     * Any value, as the class that {@link io.spile.spi.scan.ColumnType} names, except that a STRUCT is an ordered
     * {@code Map}. An integer beyond 64 bits is a {@code BigDecimal}, and a value of any other type is its text.
     */
    ValueType<Object> ANY = new Plain<>("ANY", Object.class);

    String sql();

    /** @param owner the parameter or setting, for the message if the value is refused */
    T read(String owner, @Nullable Object value);

    /** As {@link #read}, for a front that has only text. A list has commas between its elements. */
    T parse(String owner, String text);

    /** A list of this type, with no NULL in it. */
    ValueType<List<T>> list();

    private static IllegalArgumentException refusal(String owner, @Nullable Object value) {
        return new IllegalArgumentException(owner + " cannot take " + (value == null ? "NULL" : value));
    }

    record Plain<T>(String sql, Class<T> javaClass) implements ValueType<T> {
        @Override
        public ValueType<List<T>> list() {
            return new ListOf<>(this);
        }

        @Override
        public T read(String owner, @Nullable Object value) {
            if (value == null || !javaClass.isInstance(value)) {
                throw refusal(owner, value);
            }
            return javaClass.cast(value);
        }

        @Override
        public T parse(String owner, String text) {
            if (javaClass != Boolean.class) {
                return read(owner, text);
            }
            if (!text.strip().matches("(?i)true|false|1|0")) {
                throw new IllegalArgumentException(owner + " is true or false, not '" + text + "'");
            }
            return read(owner, text.strip().matches("(?i)true|1"));
        }
    }

    record Whole(String sql, long least, long most) implements ValueType<Long> {
        @Override
        public ValueType<List<Long>> list() {
            return new ListOf<>(this);
        }

        @Override
        public Long read(String owner, @Nullable Object value) {
            if (!(value instanceof Long number) || number < least || number > most) {
                throw refusal(owner, value);
            }
            return number;
        }

        @Override
        public Long parse(String owner, String text) {
            try {
                return read(owner, Long.valueOf(text.strip()));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        owner + " is a whole number from " + least + " to " + most + ", not '" + text + "'", e);
            }
        }
    }

    record ListOf<T>(ValueType<T> element) implements ValueType<List<T>> {
        @Override
        public ValueType<List<List<T>>> list() {
            return new ListOf<>(this);
        }

        @Override
        public String sql() {
            return element.sql() + "[]";
        }

        @Override
        public List<T> read(String owner, @Nullable Object value) {
            if (!(value instanceof List<?> list)) {
                throw new IllegalArgumentException(owner + " takes a list");
            }
            return list.stream().map(each -> element.read(owner, each)).toList();
        }

        @Override
        public List<T> parse(String owner, String text) {
            return Stream.of(text.split(",", -1))
                    .map(each -> element.parse(owner, each.strip()))
                    .toList();
        }
    }
}
