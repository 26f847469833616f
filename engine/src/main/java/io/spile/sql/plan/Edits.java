package io.spile.sql.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Text to put around parts of a statement. Parts may lie within each other; of equal ones, the later is further out. */
final class Edits {
    private record Insertion(int position, boolean opens, int rank, int order, String text) {}

    private static final Comparator<Insertion> IN_TEXT_ORDER = Comparator.comparingInt(Insertion::position)
            .thenComparing(Insertion::opens)
            .thenComparingInt(Insertion::rank)
            .thenComparingInt(Insertion::order);

    private final List<Insertion> insertions = new ArrayList<>();

    void surround(Span part, String before, String after) {
        int order = insertions.size();
        insertions.add(new Insertion(part.start(), true, -part.end(), -order, before));
        insertions.add(new Insertion(part.end(), false, -part.start(), order, after));
    }

    String applyTo(String sql) {
        StringBuilder edited = new StringBuilder();
        int copied = 0;
        for (Insertion insertion : insertions.stream().sorted(IN_TEXT_ORDER).toList()) {
            edited.append(sql, copied, insertion.position()).append(insertion.text());
            copied = insertion.position();
        }
        return edited.append(sql, copied, sql.length()).toString();
    }
}
