package io.spile.spi.scan;

/** A source cannot give the right rows. The message is for the user: what failed, where, and what to do next. */
public class SourceException extends RuntimeException {
    public SourceException(String message) {
        super(message);
    }

    public SourceException(String message, Throwable cause) {
        super(message, cause);
    }

    /** For a thread that was interrupted while it waited. The thread stays interrupted. */
    public static SourceException cancelled(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new SourceException("The read was cancelled", cause);
    }
}
