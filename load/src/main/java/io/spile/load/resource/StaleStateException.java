package io.spile.load.resource;

/** Going on from the stored state could lose rows. Whoever stores it adds how to start anew. */
public final class StaleStateException extends RuntimeException {
    StaleStateException(String message) {
        super(message);
    }
}
