package io.spile.spi.scan;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Something that can be read as a table. It is immutable and holds no connection, so it needs no closing. */
public interface Source {
    /** An estimate for what may be large, and is too dear to count. */
    long UNCOUNTED_ROWS = 1_000_000;

    List<Column> columns();

    /** Starts one execution. It returns at once: nothing is sent anywhere until the first split is asked for. */
    Scan scan(ScanRequest request);

    /** What a scan would ask for, where the source can say so without asking. */
    default Optional<ScanPlan> plan(Predicate predicate) {
        return Optional.empty();
    }

    /**
     * Whether a scan gives its rows in ascending order of these columns, for as long as it {@link Scan#isInOrder}. The
     * order need be SQL's only against values that are not NULL and, as text, have only printable ASCII.
     */
    default boolean isSortedBy(List<Integer> columns, Predicate predicate) {
        return false;
    }

    /** About how many rows it has, for an engine that must choose which side of a join to hold. It asks nobody. */
    default OptionalLong estimatedRows() {
        return OptionalLong.empty();
    }

    /** A guess at the share of its rows that a scan would bring. */
    default double selectivity(Predicate predicate) {
        return 1;
    }

    /** A better estimate than {@link #estimatedRows}, for which it may read a few rows. */
    default OptionalLong sampledRows() {
        return estimatedRows();
    }

    default Notation notation(int column) {
        return Notation.PLAIN;
    }
}
