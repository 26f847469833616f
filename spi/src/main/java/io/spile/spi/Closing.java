package io.spile.spi;

import java.util.function.Consumer;

/** Ends several things that each hold a connection, so that one failure does not leave the others open. */
public final class Closing {
    private Closing() {}

    /** Throws the first failure, once every one has had its turn. */
    public static <T> void each(Iterable<? extends T> things, Consumer<T> close) {
        RuntimeException first = null;
        for (T thing : things) {
            try {
                close.accept(thing);
            } catch (RuntimeException failure) {
                if (first == null) {
                    first = failure;
                } else if (!first.equals(failure)) {
                    first.addSuppressed(failure);
                }
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
