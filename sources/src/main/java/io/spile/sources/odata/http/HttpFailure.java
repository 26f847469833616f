package io.spile.sources.odata.http;

/** The service answered with an error status. */
public final class HttpFailure extends RuntimeException {
    private final int status;

    private HttpFailure(int status, String message) {
        super(message);
        this.status = status;
    }

    /** Reads and closes the reply. */
    static HttpFailure of(Reply reply, String advice) {
        String said = ServiceError.of(reply).map(error -> ": " + error).orElse("");
        return new HttpFailure(reply.status(), reply.url() + " answered HTTP " + reply.status() + said + advice);
    }

    public HttpFailure withAdvice(String advice) {
        return new HttpFailure(status, getMessage() + ". " + advice);
    }

    public int status() {
        return status;
    }
}
