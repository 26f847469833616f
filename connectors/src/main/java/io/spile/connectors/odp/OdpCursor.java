package io.spile.connectors.odp;

import io.spile.rfc.Structure;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;

/**
 * One request of a subscriber. Closed ones stay in SAP's list.
 *
 * @param pointer the request's name, which reads as a UTC time
 * @param initial whether it is a delta initialisation, which holds every row
 * @param label of its run, which tells its {@link Owner}
 */
public record OdpCursor(
        String queue, String process, BigDecimal pointer, boolean closed, boolean initial, String label) {
    private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("uuuuMMddHHmmss");

    static OdpCursor of(Structure row) {
        return new OdpCursor(
                row.text("QUEUENAME"),
                row.text("SUBSCRIBER_PROC"),
                row.decimal("POINTER"),
                row.flag("CLOSED"),
                row.flag("DELTA_EXTENSION"),
                row.text("SUBSCRIBER_RUN"));
    }

    public LocalDateTime requested() {
        return LocalDateTime.parse(pointer.toBigInteger().toString(), SECONDS);
    }

    boolean is(BigDecimal other) {
        return pointer.compareTo(other) == 0;
    }
}
