package io.spile.connectors.odp;

import io.spile.connectors.rfc.ReadConnections;
import io.spile.spi.scan.SourceException;
import java.math.BigDecimal;
import java.util.Optional;

/** What came of closing the request that a delta reader left open. */
public enum Closure {
    /** No request is open now. */
    CLOSED,
    NOT_FOUND,
    /** A reader is at work, or SAP wants the request read to its end. The next read takes care of it. */
    STILL_OPEN;

    /** Confirms only the request that is known to be committed. The changes of any other are sent again. */
    public static Closure close(OdpSystem odp, Subscriber subscriber, Owner owner, Optional<BigDecimal> committed) {
        Optional<ReaderLock> turn = ReaderLock.tryAcquire(odp, subscriber);
        if (turn.isEmpty()) {
            return STILL_OPEN;
        }
        try (ReaderLock held = turn.get();
                ReadConnections connections = new ReadConnections(odp.rfc(), 1)) {
            return odp.with(
                    connections,
                    subscriber.toString(),
                    caller -> close(new Requests(caller, subscriber, owner), committed));
        }
    }

    private static Closure close(Requests requests, Optional<BigDecimal> committed) {
        OdpCursor latest = requests.latest().orElse(null);
        if (latest == null) {
            return NOT_FOUND;
        }
        if (latest.closed()) {
            return CLOSED;
        }
        if (requests.owner().following(latest, committed).isEmpty()) {
            throw new SourceException(
                    "Cannot close the request of " + requests.subscriber()
                            + ": it belongs to another database or to a pipeline, which may have stored its rows. Its next read closes it");
        }
        if (committed.filter(latest::is).isPresent()) {
            requests.confirm(latest.pointer());
            return CLOSED;
        }
        return requests.fail(latest.pointer()) ? CLOSED : STILL_OPEN;
    }
}
