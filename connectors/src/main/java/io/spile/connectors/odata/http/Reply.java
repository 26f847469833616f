package io.spile.connectors.odata.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.spile.spi.scan.SourceException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpHeaders;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.GZIPInputStream;

/**
 * An answer whose body is still to be read.
 *
 * @param url where it came from, after any redirect
 */
public record Reply(Url url, int status, HttpHeaders headers, InputStream raw) implements AutoCloseable {
    public static final int NO_CONTENT = 204;

    private static final int INFLATE_BUFFER = 16 * 1024;

    public Optional<String> header(String name) {
        return headers.firstValue(name);
    }

    public boolean is(String format) {
        return header("Content-Type").orElse("").toLowerCase(Locale.ROOT).contains(format);
    }

    /** To be called once. */
    public LimitedStream body() throws IOException {
        boolean zipped =
                status != NO_CONTENT && header("Content-Encoding").orElse("").equalsIgnoreCase("gzip");
        return new LimitedStream(zipped ? new GZIPInputStream(raw, INFLATE_BUFFER) : raw);
    }

    /** For a body that ended early or is not what it claims to be. */
    public SourceException unreadable(Exception cause) {
        String reason = switch (cause) {
            case JsonEOFException end -> "it ends in the middle";
            case JsonProcessingException json -> json.getOriginalMessage();
            default -> cause.getMessage();
        };
        return new SourceException(
                "The answer of " + url + " is incomplete or malformed, so the read was stopped: " + reason, cause);
    }

    @Override
    public void close() {
        try {
            raw.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
