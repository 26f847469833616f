package io.spile.connectors.odata.http;

import java.util.Locale;

/** The service answered with an error status. */
public final class HttpFailure extends RuntimeException {
    private final int status;
    private final String said;

    private HttpFailure(int status, String said, String message) {
        super(message);
        this.status = status;
        this.said = said;
    }

    /** Reads and closes the reply. */
    static HttpFailure of(Reply reply, String advice) {
        String said = ServiceError.of(reply).map(error -> ": " + error).orElse("");
        return new HttpFailure(reply.status(), said, reply.url() + " answered HTTP " + reply.status() + said + advice);
    }

    public HttpFailure withAdvice(String advice) {
        return new HttpFailure(status, said, getMessage() + ". " + advice);
    }

    /** Whether the service's own words hold this one, which is in lower case. */
    public boolean mentions(String word) {
        return said.toLowerCase(Locale.ROOT).contains(word);
    }

    public int status() {
        return status;
    }
}
