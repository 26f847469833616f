package io.spile.load.resource;

import io.spile.spi.scan.BatchReader;
import java.util.Optional;

/**
 * The rows that follow a state. Read them to their end, commit them together with {@link #state}, and {@link #confirm}.
 * Stopping anywhere loses and doubles nothing, since the next read starts from whichever state was committed. So
 * whoever cannot confirm may leave that to the next read.
 */
public interface Read extends BatchReader {
    /** The state that follows these rows. Ask after the last, just before the commit: it fails if they must not be kept. */
    State state();

    /** Whether the rows take the place of all that are there, whatever the disposition: a delta starts with every row. */
    default boolean replaces() {
        return false;
    }

    /** If there is one, a state from which a read would go on just after the latest batch. */
    default Optional<State> checkpoint() {
        return Optional.empty();
    }

    /** Whether this read goes on from a checkpoint. If not, the rows before that checkpoint must be thrown away. */
    default boolean resumes() {
        return false;
    }

    /** Whether this is an interrupted read once more, so that another is needed for what has happened since. */
    default boolean hasMore() {
        return false;
    }

    /** Tells SAP that the rows are safe. */
    default void confirm() {}
}
