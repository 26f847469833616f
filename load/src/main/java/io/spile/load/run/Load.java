package io.spile.load.run;

import io.spile.load.config.ConfigException;
import io.spile.load.destination.Ledger;
import io.spile.load.destination.Table;
import io.spile.load.resource.Disposition;
import io.spile.load.resource.KeyWidths;
import io.spile.load.resource.Read;
import io.spile.load.resource.Resource;
import io.spile.load.resource.StaleStateException;
import io.spile.load.resource.State;
import io.spile.rfc.RfcException;
import io.spile.spi.scan.SourceException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One resource's load: read into the stage, commit rows and state together, and only then confirm to SAP. */
final class Load {
    /** In the state: what the last load has asked for. */
    private static final String FINGERPRINT = "fingerprint";

    /** In the state: who else has rows in the table, which loads have added to since. */
    private static final String SHARED_WITH = "shared_with";

    private final Pipeline pipeline;
    private final String name;
    private final Resource resource;
    private final Table table;
    private final Disposition disposition;
    private final Optional<String> otherOwner;
    private final Resource.Claim claim;
    private final State earlier;
    private Ledger.Entry entry;

    Load(Pipeline pipeline, String name, Resource resource, Table table, boolean isReloaded) throws SQLException {
        this.pipeline = pipeline;
        this.name = name;
        this.resource = resource;
        this.table = table;
        this.disposition = resource.outline().disposition();
        this.entry = start(isReloaded);
        this.otherOwner = isReloaded ? Optional.empty() : table.otherOwner(pipeline.name());
        Optional<Ledger.Entry> noted = table.entry();
        // A table that dlt has filled under this pipeline's name comes with its subscription.
        boolean isInherited = noted.isEmpty() && table.exists() && otherOwner.isEmpty();
        this.claim = isReloaded ? Resource.Claim.ANY : isInherited ? Resource.Claim.INHERITED : Resource.Claim.NO_OTHER;
        this.earlier = readable(noted.map(Ledger.Entry::state).orElse(""));
    }

    Outcome check() throws SQLException {
        checkBeforeReading();
        claim();
        resource.probe();
        return Outcome.done(name, "ready", 0, plan());
    }

    Outcome run(String loadId, Progress progress) throws SQLException {
        if (hasAppended(loadId)) {
            return Outcome.done(name, "appended", 0, "a run that was killed has appended its rows already");
        }
        KeyWidths widths = checkBeforeReading();
        State claimed = claim();
        boolean isNewClaim = !claimed.equals(state(entry.state()));
        entry = isNewClaim ? entry.with(claimed.toJson()) : entry;
        // A delta that starts anew ends the stored position in SAP, so that must be forgotten first.
        if (entry.isReloading() || isNewClaim) {
            table.note(entry);
        }
        long rows = 0;
        while (true) {
            Instant started = Instant.now();
            String from = entry.checkpoint().isEmpty() || !table.stage().hasRows() ? entry.state() : entry.checkpoint();
            try (Read read = resource.open(state(from))) {
                Table.Past past = past(read.replaces());
                table.check(past);
                long kept = read.resumes() ? table.stage().count() : 0;
                long staged = stage(read, widths, kept, progress);
                String word = past != Table.Past.KEPT
                        ? "replaced"
                        : disposition instanceof Disposition.Append ? "appended" : "merged";
                State state = widths.notedIn(read.state())
                        .withClaimOf(claimed)
                        .with(FINGERPRINT, resource.fingerprint())
                        .with(SHARED_WITH, sharer());
                entry = new Ledger.Entry(loadId, state.toJson(), "", false, entry.isDemo());
                table.publish(past, entry, new Ledger.Load(loadId, pipeline.name(), word, staged, started, ""));
                rows += staged;
                List<String> details = new ArrayList<>(confirm(read));
                if (kept > 0) {
                    details.add("resumed after " + kept + " rows");
                }
                if (!read.hasMore()) {
                    return new Outcome(name, Outcome.Status.DONE, word, rows, details);
                }
            }
        }
    }

    /** Opening a delta anew ends the one that was there, so whatever can be refused is refused before. */
    private KeyWidths checkBeforeReading() throws SQLException {
        State stored = state(entry.state());
        Table.Past past = past(isDelta() && !stored.hasPosition());
        resource.check(stored);
        table.check(past);
        State kept = past == Table.Past.KEPT ? stored : State.NONE;
        Map<String, Integer> measured = new HashMap<>();
        if (past == Table.Past.KEPT) {
            for (String field : KeyWidths.unknown(resource.outline(), stored)) {
                table.width(resource.outline().names().indexOf(field)).ifPresent(width -> measured.put(field, width));
            }
        }
        return new KeyWidths(resource.outline(), kept, measured);
    }

    private State claim() {
        return resource.claim(state(entry.state()).withClaimOf(earlier), claim);
    }

    /** Whether a run that was killed, whose id this one has taken, has appended just what this one is asked for. */
    private boolean hasAppended(String loadId) {
        if (!(disposition instanceof Disposition.Append)
                || isDelta()
                || !entry.loadId().equals(loadId)) {
            return false;
        }
        State stored = state(entry.state());
        return stored.get(FINGERPRINT).isEmpty()
                ? !stored.hasPosition()
                : stored.get(FINGERPRINT).equals(resource.fingerprint());
    }

    private Ledger.Entry start(boolean isReloaded) throws SQLException {
        boolean isDemo = pipeline.run().isDemo();
        Ledger.Entry none = new Ledger.Entry("", "", "", false, isDemo);
        // A table with no entry is another program's, such as erpl-dlt's.
        Ledger.Entry stored = table.entry().orElse(new Ledger.Entry("", "", "", false, isDemo && !table.exists()));
        if (isDemo && !stored.isDemo() && !isReloaded) {
            throw new ConfigException(
                    "The table was not loaded from the demo system, and --demo would mix its rows in. Use another destination");
        }
        // Each demo system is new, and knows no earlier subscription.
        if (stored.isDemo() != isDemo || (isReloaded && !stored.isReloading()) || (isDemo && isDelta())) {
            return new Ledger.Entry("", "", "", true, isDemo);
        }
        return stored.loadId().isEmpty() || table.exists() ? stored : none;
    }

    private static State state(String stored) {
        return stored.isEmpty() ? State.NONE : State.parse(stored);
    }

    /** A reload must not fail on a damaged state. Any other load does, when it reads its position. */
    private static State readable(String stored) {
        try {
            return state(stored);
        } catch (StaleStateException _) {
            return State.NONE;
        }
    }

    private boolean isDelta() {
        return disposition instanceof Disposition.Changes
                || (disposition instanceof Disposition.Append
                        && resource.outline().isIncremental());
    }

    private Table.Past past(boolean hasEveryRow) {
        boolean replaces = hasEveryRow || disposition instanceof Disposition.Replace;
        State stored = state(entry.state());
        boolean goesOn = resource.outline().isIncremental() && isDelta() != stored.hasCursor();
        Optional<String> sharer = sharer();
        if (sharer.isPresent() && (replaces || entry.isReloading())) {
            throw filledBy(sharer.get(), "replace its rows");
        }
        if (otherOwner.isPresent() && stored.hasPosition() && !goesOn) {
            throw filledBy(otherOwner.get(), "end its cursor or delta");
        }
        if (entry.isReloading() || (replaces && entry.loadId().isEmpty())) {
            return Table.Past.FORGOTTEN;
        }
        return replaces ? Table.Past.REPLACED : Table.Past.KEPT;
    }

    private Optional<String> sharer() {
        return otherOwner.or(() -> state(entry.state()).get(SHARED_WITH));
    }

    private static Table.Loss filledBy(String owner, String effect) {
        return new Table.Loss("The table was filled by " + owner + ", and this load would " + effect
                + ". To keep it, give this pipeline another dataset, or rename the table");
    }

    /** Only a first load has checkpoints. A later one that went on days afterwards would pass old rows off as new. */
    private long stage(Read read, KeyWidths widths, long kept, Progress progress) throws SQLException {
        if (!read.resumes()) {
            table.restart(entry);
        }
        Chunks chunks = new Chunks(
                read,
                entry.loadId().isEmpty() ? pipeline.checkpointRows() : Long.MAX_VALUE,
                rows -> progress.reading(name, kept + rows));
        while (chunks.begin()) {
            table.add(
                    () -> widths.checked(chunks.next()),
                    () -> entry.at(chunks.checkpoint().map(State::toJson).orElse("")));
        }
        return kept + chunks.rows();
    }

    /** The rows are safe whatever SAP answers, and the next read confirms them. */
    private static List<String> confirm(Read read) {
        try {
            read.confirm();
            return List.of();
        } catch (SourceException | RfcException e) {
            return List.of(
                    "SAP was not told that the rows are safe, which the next run makes up for: " + e.getMessage());
        }
    }

    private String plan() {
        return switch (disposition) {
            case Disposition.Replace _ -> "replaces the table";
            case Disposition.Append _ -> "appends";
            case Disposition.Merge merge -> "merges by " + String.join(", ", merge.key());
            case Disposition.Changes changes -> "applies changes by " + String.join(", ", changes.key());
        };
    }
}
