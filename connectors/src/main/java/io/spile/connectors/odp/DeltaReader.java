package io.spile.connectors.odp;

import io.spile.connectors.odp.Subscriptions.Subscription;
import io.spile.connectors.rfc.ReadConnections;
import io.spile.rfc.RfcException;
import io.spile.spi.scan.BatchReader;
import io.spile.spi.scan.SingleScan;
import io.spile.spi.scan.Source;
import io.spile.spi.scan.SourceException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One reader's turn on a subscription:
 *
 * <ol>
 *   <li>{@link #open}, and read {@link #source} to its end;
 *   <li>{@link #checkStillOwned}, and commit the rows, at best with the request's pointer;
 *   <li>{@link #confirm}.
 * </ol>
 *
 * <p>Stopping anywhere, by an error or by being killed, leaves the request open in SAP. The next turn confirms it if its
 * pointer is the committed one, and else has its changes sent again. So there is one path of recovery for all faults.
 */
public final class DeltaReader implements AutoCloseable {
    /** @param initial whether the rows are the provider's whole content, and not changes */
    public record Request(BigDecimal pointer, boolean initial) {}

    public enum Start {
        /**
         * The next changes. Every row is refused where the caller must expect changes: after a committed request, and
         * if another subscriber has the process.
         */
        NEXT,
        /** The next changes, or every row if there is no subscription yet. */
        NEXT_OR_INITIAL,
        /** The open request once more, and nothing newer; no rows if none is open. */
        RECOVER,
        /** Every row. A subscription that is there already is dropped. */
        ANEW,
        /**
         * Exactly what follows the committed request, or no request at all if the subscription has gone on without it.
         * An open request is read again and never closed as failed, since SAP lists a failed one like a confirmed one.
         */
        FOLLOWING
    }

    private final OdpSystem odp;
    private final Subscriber subscriber;
    private final Start start;
    private final Extraction extraction;
    private final ReadConnections connections;
    private volatile @Nullable ReaderLock lock;
    private volatile @Nullable Request request;
    private volatile Owner owner = Owner.ANONYMOUS;
    private volatile boolean readToItsEnd;
    private volatile boolean isRepeat;

    /** Sends nothing yet. */
    public DeltaReader(OdpSystem odp, Provider provider, String process, OdpOptions options, Start start) {
        this.odp = odp;
        this.subscriber = Subscriber.of(process, provider.name());
        this.start = start;
        this.extraction = new Extraction(
                odp, provider, options, start == Start.RECOVER ? Extraction.Kind.RECOVERY : Extraction.Kind.DELTA);
        this.connections = new ReadConnections(odp.rfc(), 1);
    }

    public Subscriber subscriber() {
        return subscriber;
    }

    /** For a caller that looks its committed request up: from here on, no reader on this machine commits a newer one. */
    public void takeTurn() {
        if (lock == null) {
            lock = ReaderLock.tryAcquire(odp, subscriber)
                    .orElseThrow(() -> new SourceException("Cannot read " + subscriber + ": a second reader is refused."
                            + " Another statement or process is reading it, or has not yet committed what it read"));
        }
    }

    /**
     * As whom a reader may go on. Nothing if the subscription is another destination's, which would lose the changes that this
     * one reads. It changes nothing in SAP.
     */
    public Optional<Owner> claim(Owner asking, Optional<BigDecimal> committed) {
        Optional<OdpCursor> latest = with(Requests::latest);
        if (latest.isPresent()) {
            return asking.following(latest.get(), committed);
        }
        // A subscription outlives the list of its requests.
        return Optional.of(asking)
                .filter(unused -> asking.mayAdopt(committed)
                        || new Subscriptions(odp)
                                .of(subscriber.provider(), subscriber.name(), subscriber.process())
                                .isEmpty());
    }

    /** @param committed the pointer of the last request whose rows the caller has stored, if it knows one */
    public Optional<Request> open(Owner destination, Optional<BigDecimal> committed) {
        takeTurn();
        owner = destination;
        Optional<Request> opened = with(requests -> switch (start) {
            case ANEW -> Optional.of(anew(requests));
            case FOLLOWING -> following(requests, committed.orElseThrow());
            default -> next(requests, committed);
        });
        request = opened.orElse(null);
        return opened;
    }

    /** Whether {@link Start#FOLLOWING} found a request still open, so that newer changes may be waiting behind it. */
    public boolean isRepeat() {
        return isRepeat;
    }

    /** The changes in SAP's order. Packages are fetched one after the other, since parallel fetches can lose rows. */
    public Source source() {
        return new OdpSource(
                extraction,
                layout -> SingleScan.of(() -> {
                    if (lock == null) {
                        throw new IllegalStateException("The delta of " + subscriber + " is not open");
                    }
                    return Optional.ofNullable(request)
                            .<BatchReader>map(open -> new Packages(
                                    odp,
                                    connections,
                                    new Packages.Lane(open.pointer(), 1, 1),
                                    layout,
                                    () -> readToItsEnd = true))
                            .orElseGet(NoRows::new);
                }));
    }

    /** Fails if a reader on another machine has taken this one for dead, and is now being sent the same changes. */
    public void checkStillOwned() {
        Request open = request;
        if (open != null
                && with(Requests::latest)
                        .filter(latest -> latest.is(open.pointer()) && !latest.closed())
                        .isEmpty()) {
            throw new SourceException("Cannot finish reading " + subscriber
                    + ": a second reader has taken it over, or it was dropped. These rows must not be kept");
        }
    }

    /** Tells SAP that the rows are safe. It never sends them again. */
    public void confirm() {
        Request open = request;
        if (open == null) {
            return;
        }
        if (!readToItsEnd) {
            throw new IllegalStateException("The delta of " + subscriber + " was not read to its end");
        }
        AtomicBoolean asked = new AtomicBoolean();
        with(requests -> {
            // After a broken connection, only the answer may have been lost.
            if (!asked.getAndSet(true)
                    || requests.latest()
                            .filter(latest -> latest.is(open.pointer()) && latest.closed())
                            .isEmpty()) {
                requests.confirm(open.pointer());
            }
            return open;
        });
        request = null;
    }

    /** Ends the turn, and sends nothing. */
    @Override
    public void close() {
        try (ReaderLock held = lock;
                connections) {
            lock = null;
        }
    }

    private Optional<Request> next(Requests requests, Optional<BigDecimal> committed) {
        Optional<OdpCursor> latest = requests.latest();
        if (latest.isEmpty() && committed.isEmpty() && start == Start.NEXT) {
            refuseToFollowAnother();
        }
        boolean expectsChanges = committed.isPresent() && start != Start.NEXT_OR_INITIAL;
        Optional<OdpCursor> unfinished = latest.filter(cursor -> !cursor.closed());
        if (unfinished.isPresent()) {
            OdpCursor open = unfinished.get();
            if (committed.filter(open::is).isPresent()) {
                requests.confirm(open.pointer());
            } else if (expectsChanges && open.initial()) {
                throw lostSubscription();
            } else if (start == Start.RECOVER || !requests.fail(open.pointer())) {
                return Optional.of(requests.recover(extraction, open));
            }
        }
        if (start == Start.RECOVER) {
            return Optional.empty();
        }
        // Only the answer tells that a subscription is lost, since one outlives the list of its requests.
        Request opened = requests.open(extraction);
        if (expectsChanges && opened.initial()) {
            throw lostSubscription();
        }
        return Optional.of(opened);
    }

    private SourceException lostSubscription() {
        return new SourceException("Cannot continue " + subscriber + ": it was dropped in SAP, which would now send"
                + " every row, and no deletions. Replace the target with a read that has allow_initial_load = true"
                + (start == Start.RECOVER ? " in place of recover" : ""));
    }

    private Request anew(Requests requests) {
        if (requests.latest().isEmpty()) {
            Request first = requests.open(extraction);
            // A subscription outlives the list of its requests.
            if (first.initial()) {
                return first;
            }
        }
        requests.reset();
        return requests.open(extraction);
    }

    private Optional<Request> following(Requests requests, BigDecimal committed) {
        List<OdpCursor> known = requests.all();
        List<OdpCursor> later = known.stream()
                .filter(cursor -> cursor.pointer().compareTo(committed) > 0)
                .toList();
        if (later.stream().anyMatch(cursor -> cursor.closed() || cursor.initial())) {
            return Optional.empty();
        }
        if (!later.isEmpty()) {
            isRepeat = true;
            return Optional.of(requests.recover(extraction, later.getFirst()));
        }
        if (known.stream().anyMatch(cursor -> cursor.is(committed) && !cursor.closed())) {
            requests.confirm(committed);
        }
        return Optional.of(requests.open(extraction)).filter(next -> !next.initial());
    }

    private void refuseToFollowAnother() {
        Subscriptions subscriptions = new Subscriptions(odp);
        String wayOut =
                ". Spile's first read gives every row, and no deletions. To accept that, pass allow_initial_load = true";
        List<Subscription> found;
        try {
            found = subscriptions.ofProcess(subscriber);
        } catch (SourceException | RfcException e) {
            throw new SourceException(
                    "Cannot tell whether another subscriber has " + subscriber + ": " + e.getMessage() + wayOut, e);
        }
        if (!found.isEmpty() && found.stream().noneMatch(subscriptions::isOwn)) {
            Subscription other = found.getFirst();
            throw new SourceException("Cannot continue %s: it belongs to the subscriber %s of type %s%s"
                    .formatted(subscriber, other.name(), other.type(), wayOut));
        }
    }

    private <T> T with(Function<Requests, T> work) {
        return odp.with(
                connections, subscriber.toString(), caller -> work.apply(new Requests(caller, subscriber, owner)));
    }
}
