package io.spile.spi;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work that is done when it is first asked for, and never again, even if it fails. */
public final class Once<T> implements Supplier<T> {
    private final Supplier<T> work;
    private @Nullable Supplier<T> outcome;

    public Once(Supplier<T> work) {
        this.work = work;
    }

    @Override
    public synchronized T get() {
        if (outcome == null) {
            try {
                T result = work.get();
                outcome = () -> result;
            } catch (RuntimeException | Error failure) {
                outcome = () -> {
                    throw failure;
                };
            }
        }
        return outcome.get();
    }
}
