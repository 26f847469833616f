package io.spile.load.resource;

import io.spile.connectors.odp.DeltaReader;
import io.spile.connectors.odp.OdpOptions;
import io.spile.connectors.odp.OdpSource;
import io.spile.connectors.odp.OdpSystem;
import io.spile.connectors.odp.Owner;
import io.spile.connectors.odp.Provider;
import io.spile.connectors.odp.ProviderName;
import io.spile.connectors.table.Transport;
import io.spile.connectors.table.field.TableField;
import io.spile.load.config.Tree;
import io.spile.spi.scan.Batch;
import io.spile.spi.scan.BatchReader;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.Source;
import io.spile.spi.scan.SourceException;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An ODP provider over RFC. The state is the pointer of the last request whose rows were committed. */
public final class OdpOverRfc implements Resource {
    private static final String PROCESS = "subscriber_process";
    private static final List<String> ORDER = List.of("ODQ_TSN", "ODQ_UNITNO", "ODQ_RECORDNO");
    /** Each is a change mode and the sign of its counter. */
    private static final Set<String> AFTER_IMAGES = Set.of("C/1", "U/1", "D/-1", "/0", "/1");

    private static final Set<String> DIFFERENCES = Set.of("U/0", "U/-1");

    private final OdpSystem odp;
    private final Provider provider;
    private final OdpOptions options;
    private final String process;
    private final Basis basis;
    private final Outline outline;

    /** What the user asks for. The trees may be absent. */
    public record Spec(ProviderName name, String process, Tree columns, Tree key, boolean isFullRefresh) {}

    public OdpOverRfc(OdpSystem odp, String system, OdpOptions usual, Spec spec) {
        this.odp = odp;
        this.provider = odp.describe(spec.name());
        this.process = spec.process();
        boolean isDelta = !spec.isFullRefresh() && provider.detail().flag("E_SUPPORTS_DELTA");
        List<String> names =
                source(usual, isDelta).columns().stream().map(Column::name).toList();
        List<String> key = spec.key().elements().isEmpty() ? provider.key() : Selection.findAll(spec.key(), names);
        Set<String> read = new LinkedHashSet<>(Selection.findAll(spec.columns(), names));
        if (!read.isEmpty()) {
            read.addAll(key);
        }
        this.options =
                new OdpOptions(List.copyOf(read), List.of(), usual.values(), usual.threads(), usual.packageBytes());
        this.outline = new Outline(
                source(options, isDelta).columns(),
                key,
                isDelta ? disposition(key) : new Disposition.Replace(),
                isDelta,
                FieldFormat.of(TableField.widths(provider.fields())));
        this.basis = new Basis(spec.name() + " of " + system, outline, Optional.empty());
    }

    @Override
    public Outline outline() {
        return outline;
    }

    @Override
    public int connections() {
        return Math.clamp(outline.isIncremental() ? 1 : options.threads(), 1, Transport.MAX_CONNECTIONS);
    }

    @Override
    public Read open(State stored) {
        Optional<BigDecimal> committed = pointer(stored);
        if (!outline.isIncremental()) {
            return new Refresh(
                    snapshot(),
                    stored.get(PROCESS)
                            .map(name -> State.NONE.with(PROCESS, name))
                            .orElse(State.NONE));
        }
        DeltaReader reader = new DeltaReader(
                odp,
                provider,
                process,
                options,
                committed.isEmpty() ? DeltaReader.Start.ANEW : DeltaReader.Start.FOLLOWING);
        try {
            return new Delta(
                    reader,
                    reader.open(new Owner(stored.get(State.OWNER).orElse("")), committed)
                            .orElseThrow(() -> new StaleStateException(
                                    "SAP no longer has the changes that follow the table's rows: "
                                            + reader.subscriber()
                                            + " was dropped, or read for another destination, or the table is"
                                            + " that of a backup. Nothing was reloaded")));
        } catch (RuntimeException e) {
            reader.close();
            throw e;
        }
    }

    @Override
    public State claim(State stored, Claim claim) {
        if (!outline.isIncremental()) {
            return stored;
        }
        String id = stored.get(State.OWNER).orElseGet(Owner::newId);
        // A read from a pointer finds out by itself whether the subscription has gone on without it.
        if (claim != Claim.ANY && pointer(stored).isEmpty()) {
            try (DeltaReader reader = new DeltaReader(odp, provider, process, options, DeltaReader.Start.ANEW)) {
                boolean isKnown =
                        claim == Claim.INHERITED || stored.get(State.OWNER).isPresent();
                if (reader.claim(new Owner(id, Set.of(), isKnown), Optional.empty())
                        .isEmpty()) {
                    throw new ForeignSubscriptionException(
                            "Another destination has " + reader.subscriber()
                                    + ", as a copy of this pipeline would. Give this one another name, or its own subscriber_processes");
                }
            }
        }
        return stored.with(State.OWNER, id);
    }

    @Override
    public void check(State stored) {
        pointer(stored);
    }

    @Override
    public BatchReader snapshot() {
        OdpOptions lanes =
                new OdpOptions(options.columns(), List.of(), options.values(), connections(), options.packageBytes());
        return new Records(OdpSource.full(odp, provider, lanes), outline);
    }

    /** Describing it has shown the right to it. Any read would make SAP start an extraction. */
    @Override
    public void probe() {}

    private Optional<BigDecimal> pointer(State stored) {
        Optional<String> before = stored.get(PROCESS);
        if (before.filter(name -> !name.equals(process)).isPresent()) {
            throw new StaleStateException("The table follows the subscriber process " + before.get()
                    + ", and this run would use " + process + ". Name the former in subscriber_processes");
        }
        return outline.isIncremental() ? basis.position(stored, State.POINTER).map(BigDecimal::new) : Optional.empty();
    }

    private Source source(OdpOptions chosen, boolean isDelta) {
        if (!isDelta) {
            return OdpSource.full(odp, provider, chosen);
        }
        try (DeltaReader unopened = new DeltaReader(odp, provider, process, chosen, DeltaReader.Start.ANEW)) {
            return unopened.source();
        }
    }

    private Disposition disposition(List<String> key) {
        Set<String> modes = provider.detail().table("ET_DELTAMODES").stream()
                .map(mode -> mode.text("CHANGEMODE") + "/"
                        + mode.decimal("ENTITYCOUNTER").signum())
                .collect(Collectors.toCollection(TreeSet::new));
        return disposition(modes, key)
                .orElseThrow(
                        () -> new SourceException(
                                provider.name() + " has the delta modes " + modes
                                        + " (change mode/counter), and Spile does not know how to apply them. full_refresh = true reads the rows as they are"));
    }

    /** Nothing if a mode is not known. */
    static Optional<Disposition> disposition(Set<String> modes, List<String> key) {
        if (modes.isEmpty()
                || !modes.stream().allMatch(mode -> AFTER_IMAGES.contains(mode) || DIFFERENCES.contains(mode))) {
            return Optional.empty();
        }
        boolean isMerged = !key.isEmpty() && Collections.disjoint(modes, DIFFERENCES);
        return Optional.of(isMerged ? new Disposition.Changes(key, ORDER) : new Disposition.Append());
    }

    private final class Delta implements Read {
        private final DeltaReader reader;
        private final DeltaReader.Request request;
        private final BatchReader rows;

        Delta(DeltaReader reader, DeltaReader.Request request) {
            this.reader = reader;
            this.request = request;
            this.rows = new Records(reader.source(), outline);
        }

        @Override
        public @Nullable Batch next() {
            return rows.next();
        }

        @Override
        public State state() {
            reader.checkStillOwned();
            return basis.state()
                    .with(PROCESS, process)
                    .with(State.POINTER, request.pointer().toPlainString());
        }

        @Override
        public boolean replaces() {
            return request.initial();
        }

        @Override
        public boolean hasMore() {
            return reader.isRepeat();
        }

        @Override
        public void confirm() {
            reader.confirm();
        }

        @Override
        public void close() {
            try (reader) {
                rows.close();
            }
        }
    }
}
