package io.spile.connectors.table.page;

import io.spile.connectors.table.field.TableField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A few keys of the last pages. One call may bring only the last lines of a document, or cross from one company into the
 * next, and neither shows how the keys go on.
 */
final class RecentKeys {
    private static final int KEPT_PAGES = 3;
    private static final int MARKS_IN_PAGE = 8;

    private record Mark(Key key, long row) {}

    private final List<Mark> marks = new ArrayList<>();
    private final Map<Integer, Density> lastSteps = new HashMap<>();
    private long rows;

    /** @param pageRows how many rows a full call brings */
    void add(Page page, int pageRows) {
        Page keys = page.toleratingCutKeys();
        long end = rows + page.lines().size();
        long step = Math.max(Math.min(pageRows, end) / MARKS_IN_PAGE, 1);
        for (long row = marks.isEmpty() ? rows : Math.max(marks.getLast().row() + step, rows); row < end; row += step) {
            Key key = keys.key((int) (row - rows));
            if (!marks.isEmpty()) {
                Density.between(marks.getLast().key(), key, 1, page.layout().key())
                        .ifPresent(between -> lastSteps.put(between.field(), between));
            }
            marks.add(new Mark(key, row));
        }
        rows = end;
        marks.removeIf(mark -> mark.row() < end - (long) KEPT_PAGES * pageRows);
    }

    /** The latest density within groups that fill most of a page. Smaller groups are not worth calls of their own. */
    Optional<Density> density(int pageRows, List<TableField> fields) {
        long span = Math.min(pageRows, rows);
        return spanning(span * 3 / 4, fields).stream()
                .max(Comparator.comparingInt(Density::field))
                .map(deepest -> spanning(span / 2, fields).stream()
                        .filter(density -> density.field() == deepest.field())
                        .findFirst()
                        .orElse(deepest));
    }

    /** How a field last went on to its next value, as from company 1000 to 1100. That counts as one row. */
    Optional<Density> lastStep(int field) {
        return Optional.ofNullable(lastSteps.get(field));
    }

    /** From each mark back over at least so many rows, the latest first. */
    private List<Density> spanning(long fewestRows, List<TableField> fields) {
        List<Density> densities = new ArrayList<>();
        for (Mark upper : marks.reversed()) {
            marks.reversed().stream()
                    .filter(lower -> upper.row() - lower.row() >= Math.max(fewestRows, 1))
                    .findFirst()
                    .flatMap(lower ->
                            Density.between(lower.key(), upper.key(), (int) (upper.row() - lower.row()), fields))
                    .ifPresent(densities::add);
        }
        return densities;
    }
}
