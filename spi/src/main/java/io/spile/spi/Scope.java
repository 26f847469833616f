package io.spile.spi;

import java.util.function.Supplier;

/** State that lasts as long as a run, a transaction, a session or what sessions share. It is thread-safe. */
public interface Scope {
    /**
     * The scope's one object of a class, made on first use by {@code create}, which must not block. If it is
     * {@link AutoCloseable}, it is closed when the scope ends.
     */
    <T> T get(Class<T> type, Supplier<T> create);
}
