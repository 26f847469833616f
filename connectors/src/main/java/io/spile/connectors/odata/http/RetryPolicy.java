package io.spile.connectors.odata.http;

import io.spile.spi.scan.SourceException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** How long one request waits for a service that is busy (429, 503) or still preparing its answer (202). */
final class RetryPolicy {
    static final int ACCEPTED = 202;

    private static final int MAX_RETRIES = 5;
    private static final Duration MAX_BUSY = Duration.ofMinutes(5);
    private static final Duration MAX_PREPARING = Duration.ofHours(1);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(20);

    private int retries;
    private Duration waited = Duration.ZERO;

    /** If the request is worth sending again, closes the reply and waits until then. */
    boolean waitsAfter(Reply reply) {
        boolean preparing = reply.status() == ACCEPTED;
        if (!preparing && reply.status() != 429 && reply.status() != 503) {
            return false;
        }
        Duration pause = reply.header("Retry-After")
                .flatMap(RetryPolicy::pause)
                .orElse(FIRST_PAUSE.multipliedBy(1L << Math.min(retries, MAX_RETRIES)));
        pause = Collections.max(List.of(pause, SHORTEST_PAUSE));
        waited = waited.plus(pause);
        if (waited.compareTo(preparing ? MAX_PREPARING : MAX_BUSY) > 0 || (!preparing && retries == MAX_RETRIES)) {
            throw HttpFailure.of(
                    reply,
                    ". Spile gave up after " + (retries + 1) + " tries, with a wait of " + pause.toSeconds()
                            + " s to come. Try again later");
        }
        retries += preparing ? 0 : 1;
        reply.close();
        try {
            Thread.sleep(pause);
        } catch (InterruptedException e) {
            throw SourceException.cancelled(e);
        }
        return true;
    }

    private static Optional<Duration> pause(String retryAfter) {
        if (retryAfter.matches("[0-9]{1,12}")) {
            return Optional.of(Duration.ofSeconds(Long.parseLong(retryAfter)));
        }
        try {
            return Optional.of(Duration.between(
                    Instant.now(), ZonedDateTime.parse(retryAfter, DateTimeFormatter.RFC_1123_DATE_TIME)));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
