package io.spile.load.resource;

/** Another destination has the subscription, and would lose the changes that this one read. The front says how to take it over. */
public final class ForeignSubscriptionException extends RuntimeException {
    ForeignSubscriptionException(String message) {
        super(message);
    }
}
