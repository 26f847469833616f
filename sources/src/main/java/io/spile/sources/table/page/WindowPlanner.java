package io.spile.sources.table.page;

import io.spile.sources.table.clause.Condition;
import io.spile.sources.table.clause.Literals;
import io.spile.sources.table.field.FieldKind;
import io.spile.sources.table.field.TableField;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the part of a region that the next call asks for, its window.
 *
 * <p>"The first rows behind this key" is dear in two ways. A row store can seek only as far as the clause holds the
 * first key fields equal. A column store sorts all rows that match, to find the first few. So a window pins the fields
 * that hardly vary, and ends at a horizon: a guess of where the keys will be after not quite a page.
 */
final class WindowPlanner {
    private static final int MIN_DENSITY_ROWS = 8;

    /** Where no probe can cross a gap in the keys, so many ever wider windows try to, and then one without an end. */
    private static final int MAX_WIDENINGS = 3;

    private static final int WIDENING = 8;
    private static final int MAX_PROBE_DIGITS = 3;

    private final TableRead read;
    private final int pageRows;
    private @Nullable Density density;
    private @Nullable Cut horizon;
    private int expectedRows;
    private long foundRows;
    private int thinWindows;
    private long rowsFromStart = Long.MAX_VALUE / 2;
    private boolean probeFoundNothing;
    private boolean probesHelp = true;

    WindowPlanner(TableRead read, int pageRows) {
        this.read = read;
        this.pageRows = pageRows;
    }

    /** For a walk that begins further on, and goes at this one's pace. */
    WindowPlanner fork() {
        WindowPlanner fork = new WindowPlanner(read, pageRows);
        fork.density = density;
        return fork;
    }

    /** Where so many rows behind a cut would end. */
    Optional<Cut> guess(Cut from, int rows) {
        return Optional.ofNullable(density)
                .filter(known -> known.field() < from.prefix().size())
                .flatMap(known -> known.ahead(from.prefix(), rows))
                .map(guess -> guess.pinning(from.pinned()));
    }

    /** @param rows how many the window should hold */
    Region next(Region rest, int rows) {
        if (rest.start().isEmpty()) {
            horizon = null;
            rowsFromStart = 0;
            return rest.seekablePart();
        }
        // Within the first page there is little to walk through again, and a small table should take few calls.
        boolean nearStart = rowsFromStart <= pageRows && rest.isOpenEnded();
        Region part = nearStart ? rest : rest.seekablePart();
        Cut from = rest.start().get();
        if (horizon == null || horizon.compareTo(from) <= 0) {
            thinWindows = horizon != null && foundRows < expectedRows / 2 ? thinWindows + 1 : 0;
            probeFoundNothing = false;
            horizon = density == null
                    ? null
                    : horizon(density, part, from, rows, nearStart).orElse(null);
            expectedRows = rows;
            foundRows = 0;
        }
        return horizon == null ? part : part.upTo(horizon).seekablePart();
    }

    /** For a call that brought rows in key order, or all rows of its window. */
    void found(Page page, boolean wholeWindow) {
        int rows = page.lines().size();
        List<TableField> fields = page.layout().key();
        found(rows, wholeWindow);
        if (rows >= MIN_DENSITY_ROWS) {
            Page keys = page.toleratingCutKeys();
            Density.between(keys.key(rows / 2), keys.key(rows - 1), rows - 1 - rows / 2, fields)
                    .ifPresent(measured -> density = measured);
        }
    }

    /** For a call that skipped so many rows from one cut to the next. */
    void passed(Optional<Cut> from, Cut to, int rows) {
        found(rows, false);
        from.flatMap(start -> Density.between(
                        start.prefix(), to.prefix(), rows, read.table().key()))
                .ifPresent(measured -> density = measured);
    }

    /** For a window that was too full for a call which cannot sort. */
    void overflowed() {
        density = null;
        horizon = null;
    }

    private void found(int rows, boolean wholeWindow) {
        foundRows += rows;
        rowsFromStart += rows;
        if (!wholeWindow) {
            horizon = null;
            // It walked through all these rows in vain, and would do so again.
            probesHelp &= !probeFoundNothing;
        }
    }

    private Optional<Cut> horizon(Density known, Region part, Cut from, int rows, boolean nearStart) {
        boolean steppedOut = from.prefix().size() <= known.field();
        if (!steppedOut && thinWindows == 0) {
            return guess(from, rows);
        }
        Optional<Condition> probe = probe(known, rows);
        if (probe.isPresent()) {
            return firstKey(part.where(probe.get()))
                    .filter(key -> key.size() > known.field())
                    .flatMap(key -> known.ahead(key, rows));
        }
        if (nearStart || thinWindows + (steppedOut ? 1 : 0) > MAX_WIDENINGS) {
            return Optional.empty();
        }
        double times = Math.pow(WIDENING, thinWindows);
        return (steppedOut ? known.valuesAhead(from.prefix(), times) : known.ahead(from.prefix(), rows * times))
                .map(guess -> guess.pinning(from.pinned()));
    }

    /**
     * Document numbers come in ranges with wide gaps. The first number behind the gap that ends in 001, say, shows where
     * the next range begins: a column store sorts a thousandth of the rows for it, and a row store walks less than a page.
     */
    private Optional<Condition> probe(Density known, int rows) {
        TableField field = known.fields().get(known.field());
        String seen = known.upper().get(known.field()).text();
        int digits = (int) Math.min(Math.log10(known.valuesFor(rows) / 2), MAX_PROBE_DIGITS);
        boolean isNumbered = (field.kind() == FieldKind.CHAR || field.kind() == FieldKind.NUMC)
                && digits > 0
                && seen.matches(".+[0-9]{" + digits + "}");
        if (!isNumbered || !probesHelp || !Literals.canName(field) || !read.sortsKeys()) {
            return Optional.empty();
        }
        // The last digit is one that was seen, in case only every tenth number is used.
        return Optional.of(
                Condition.compare(field, "LIKE", "%" + "0".repeat(digits - 1) + seen.charAt(seen.length() - 1)));
    }

    private Optional<Key> firstKey(Region region) {
        Page first = read.withinLimits().keys(region, 0, 1);
        probeFoundNothing = first.lines().isEmpty();
        return probeFoundNothing ? Optional.empty() : Optional.of(first.key(0));
    }
}
