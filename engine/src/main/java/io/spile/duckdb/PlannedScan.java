package io.spile.duckdb;

import static java.util.stream.Collectors.joining;

import io.spile.spi.scan.Notation;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.ScanPlan;
import io.spile.spi.scan.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A scan that DuckDB has bound in the current statement, with what its optimizer has offered it so far. */
public final class PlannedScan {
    private static final int MAX_SHOWN_CONDITIONS = 3;
    private static final int MAX_SHOWN_CHARACTERS = 300;

    private final BoundCall call;
    private final Source source;
    private final Hints hints;

    PlannedScan(BoundCall call, Source source, Hints hints) {
        this.call = call;
        this.source = source;
        this.hints = hints;
    }

    public Source source() {
        return source;
    }

    /** Of the source's columns that marks have reached unchanged. */
    public Stream<Notation> markedNotations() {
        return call.marks().stream().flatMap(mark -> mark.columns().stream()).map(source::notation);
    }

    /** A guess at the share of the source's rows that it will be asked for, joins aside. */
    public double selectivity() {
        return source.selectivity(call.predicate(hints));
    }

    /** For {@code EXPLAIN}: what the source will be asked, and what it will not. Nothing if the source cannot say. */
    public Optional<String> explanation() {
        List<Hints.Mark> awaited = call.marks().stream()
                .filter(mark -> hints.joinKeys(mark.hint())
                        .filter(keys -> !keys.wereTaken())
                        .isPresent())
                .toList();
        return source.plan(awaited.isEmpty() ? call.predicateWithKeys(hints) : call.predicate(hints))
                .map(plan -> explanation(plan, awaited));
    }

    private String explanation(ScanPlan plan, List<Hints.Mark> awaited) {
        List<String> asked = new ArrayList<>();
        plan.conditions().stream()
                .limit(MAX_SHOWN_CONDITIONS)
                .map(PlannedScan::shortened)
                .forEach(asked::add);
        if (plan.conditions().size() > MAX_SHOWN_CONDITIONS) {
            asked.add("and so on, in %d batches".formatted(plan.conditions().size()));
        }
        for (Hints.Mark mark : awaited) {
            Predicate none = new Predicate.Keys(mark.columns(), List.of());
            if (!conditions(none).equals(conditions(Predicate.ALWAYS))) {
                asked.add("the values of %s that the other side of the join has, unless they cost more than a scan"
                        .formatted(names(mark)));
            }
        }
        StringBuilder text = new StringBuilder(plan.object()).append('\n');
        (asked.isEmpty() ? List.of("all rows") : asked).forEach(line -> text.append(line("SAP is asked for", line)));
        call.marks().stream()
                .filter(mark -> hints.sortedRows(mark.hint()).isPresent()
                        && source.isSortedBy(mark.columns(), call.predicate(hints)))
                .forEach(mark ->
                        text.append(line("The read ends", "when the LIMIT is met, in order of " + names(mark))));
        unsent().forEach(filter -> text.append(line("DuckDB alone applies", filter)));
        return text.toString();
    }

    private List<String> unsent() {
        List<String> unfiltered = conditions(Predicate.ALWAYS);
        return call.filters().stream()
                .filter(filter -> conditions(filter.predicate()).equals(unfiltered))
                .map(BoundCall.Filter::text)
                .distinct()
                .toList();
    }

    private List<String> conditions(Predicate predicate) {
        return source.plan(predicate).map(ScanPlan::conditions).orElse(List.of());
    }

    private String names(Hints.Mark mark) {
        return mark.columns().stream()
                .map(column -> call.columns().get(column).name())
                .collect(joining(", "));
    }

    private static String line(String label, String text) {
        return "  %-22s%s\n".formatted(label + ":", text);
    }

    private static String shortened(String text) {
        return text.length() > MAX_SHOWN_CHARACTERS ? text.substring(0, MAX_SHOWN_CHARACTERS) + " …" : text;
    }
}
