package io.spile.connectors.table.route;

/** A call ran out of time or memory, and might succeed for fewer rows. */
public final class PageTooLargeException extends RuntimeException {
    private final boolean timeOut;

    public PageTooLargeException(String reason, boolean timeOut) {
        super(reason, null, false, false);
        this.timeOut = timeOut;
    }

    public boolean isTimeOut() {
        return timeOut;
    }
}
