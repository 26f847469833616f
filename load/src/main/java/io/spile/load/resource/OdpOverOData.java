package io.spile.load.resource;

import io.spile.connectors.odata.ODataConnector;
import io.spile.connectors.odata.ODataOptions;
import io.spile.connectors.odata.ODataSource;
import io.spile.connectors.odata.Typing;
import io.spile.connectors.odata.delta.DeltaSet;
import io.spile.connectors.odata.http.HttpFailure;
import io.spile.connectors.odp.Owner;
import io.spile.load.config.Tree;
import io.spile.spi.scan.Batch;
import io.spile.spi.scan.BatchReader;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.Source;
import io.spile.spi.scan.SourceException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** An ODP entity set. The state is the delta token, which SAP lets us use again, so nothing needs confirming. */
public final class OdpOverOData implements Resource {
    private final DeltaSet deltas;
    private final Source plain;
    private final Basis basis;
    private final Outline outline;

    /** @param key may be absent */
    public OdpOverOData(
            io.spile.connectors.odata.ODataResource set,
            String origin,
            Typing typing,
            Tree key,
            boolean isFullRefresh) {
        this.deltas = new DeltaSet(set, typing, ODataOptions.DEFAULT_PAGE_SIZE);
        this.plain = new ODataSource(set, ODataOptions.DEFAULT.withTyping(typing));
        List<String> names = deltas.columns().stream().map(Column::name).toList();
        List<String> declared = set.type().key();
        List<String> rowKey = key.elements().isEmpty() ? declared : Selection.findAll(key, names);
        if (!names.containsAll(rowKey)) {
            throw new SourceException(
                    "The $select of " + set.url() + " must name the key, " + String.join(", ", rowKey));
        }
        boolean isAdditive = deltas.isAdditive();
        Disposition disposition = isFullRefresh
                ? new Disposition.Replace()
                : isAdditive || rowKey.isEmpty()
                        ? new Disposition.Append()
                        : new Disposition.Changes(rowKey, List.of());
        this.outline = new Outline(
                deltas.columns(),
                isAdditive ? List.of() : rowKey,
                disposition,
                !isFullRefresh,
                FieldFormat.of(ODataConnector.widths(set)));
        this.basis = new Basis(origin, outline, Optional.empty());
    }

    @Override
    public Outline outline() {
        return outline;
    }

    @Override
    public int connections() {
        return 1;
    }

    @Override
    public Read open(State stored) {
        return outline.isIncremental() ? new Delta(token(stored)) : new Refresh(snapshot(), State.NONE);
    }

    /** SAP does not tell whose a subscription is. The id in the state only says that this destination has begun one. */
    @Override
    public State claim(State stored, Claim claim) {
        if (!outline.isIncremental() || stored.get(State.OWNER).isPresent()) {
            return stored;
        }
        if (claim == Claim.NO_OTHER && token(stored).isEmpty() && deltas.isSubscribed()) {
            throw new ForeignSubscriptionException("This SAP user has a subscription to " + basis.origin()
                    + " that another destination began. Use another SAP user");
        }
        return stored.with(State.OWNER, Owner.newId());
    }

    @Override
    public void check(State stored) {
        token(stored);
    }

    @Override
    public BatchReader snapshot() {
        return new Records(plain, outline);
    }

    /** Its metadata has shown the right to the service. Any read would make SAP start an extraction. */
    @Override
    public void probe() {}

    private Optional<String> token(State stored) {
        return outline.isIncremental() ? basis.position(stored, State.TOKEN) : Optional.empty();
    }

    private final class Delta implements Read {
        private final Optional<String> since;
        private final AtomicReference<String> next = new AtomicReference<>();
        private final BatchReader rows;

        Delta(Optional<String> since) {
            this.since = since;
            this.rows = new Records(deltas.since(since, next::set), outline);
        }

        @Override
        public @Nullable Batch next() {
            try {
                return rows.next();
            } catch (SourceException e) {
                if (since.isPresent() && e.getCause() instanceof HttpFailure refusal) {
                    throw new StaleStateException(
                            "SAP gave no changes for the delta token " + since.get() + ", which may have"
                                    + " expired or been ended by another reader. Nothing was reloaded. "
                                    + refusal.getMessage());
                }
                throw e;
            }
        }

        @Override
        public State state() {
            return basis.state().with(State.TOKEN, Objects.requireNonNull(next.get()));
        }

        @Override
        public boolean replaces() {
            return since.isEmpty();
        }

        @Override
        public void close() {
            rows.close();
        }
    }
}
