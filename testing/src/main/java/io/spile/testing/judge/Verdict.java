package io.spile.testing.judge;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The cost of each call of a read. */
public record Verdict(List<Call> calls) {
    /** @param plan the kinds of PostgreSQL's steps, outermost first */
    public record Call(Select select, Cost cost, String plan) {
        @Override
        public String toString() {
            return String.format(
                    Locale.ROOT,
                    "read %,7d  visited %,9d  matching %,10d  %7.1f ms  %s %d+%d%s [%s] %s",
                    cost.read(),
                    cost.visited(),
                    cost.matching(),
                    cost.millis(),
                    select.table(),
                    select.rowSkips(),
                    select.rowCount(),
                    select.sorted() ? " sorted" : "",
                    plan,
                    select.clause());
        }
    }

    public Cost total() {
        return calls.stream().map(Call::cost).reduce(Cost.NONE, Cost::plus);
    }

    /** Only the calls that read this table. */
    public Verdict on(String table) {
        return new Verdict(calls.stream()
                .filter(call -> call.select().table().equals(table))
                .toList());
    }

    /** A line for each call. */
    @Override
    public String toString() {
        return calls.stream().map(Call::toString).collect(Collectors.joining("\n"));
    }
}
