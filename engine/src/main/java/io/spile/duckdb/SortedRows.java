package io.spile.duckdb;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Counts the rows that reach an {@code ORDER BY … LIMIT}. A scan in that order can end when there are enough. */
final class SortedRows implements Hints.Listener {
    private final int width;
    private final AtomicLong missing;

    SortedRows(int width, long wanted) {
        this.width = width;
        this.missing = new AtomicLong(wanted);
    }

    @Override
    public int width() {
        return width;
    }

    /** Only against plain ASCII is the source's order sure to be DuckDB's. */
    @Override
    public void addAll(List<List<String>> sortKeys) {
        missing.addAndGet(-sortKeys.stream()
                .filter(key -> String.join("", key).chars().allMatch(unit -> unit >= ' ' && unit <= '~'))
                .count());
    }

    boolean areEnough() {
        return missing.get() <= 0;
    }
}
