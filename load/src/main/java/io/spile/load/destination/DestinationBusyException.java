package io.spile.load.destination;

/** Another process has the destination. Nothing was done, and a later run may succeed. */
public final class DestinationBusyException extends RuntimeException {
    public DestinationBusyException(String message) {
        super(message);
    }
}
