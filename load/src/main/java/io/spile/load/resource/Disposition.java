package io.spile.load.resource;

import java.util.List;

/** What the rows of a read do to those that are there. A key's NULL equals another NULL. */
public sealed interface Disposition {
    /** By which new rows take the place of old ones. Empty where they do not. */
    default List<String> key() {
        return List.of();
    }

    record Replace() implements Disposition {}

    record Append() implements Disposition {}

    /** The rows take the place of all that have one of their keys. */
    record Merge(List<String> key, Repeats repeats) implements Disposition {}

    /**
     * The last record of each key takes the place of its row, or removes it if its {@link #MODE} is {@link #DELETED}.
     *
     * @param order the columns that tell which is last. Where they do not, it is the last to arrive
     */
    record Changes(List<String> key, List<String> order) implements Disposition {
        public static final String MODE = "ODQ_CHANGEMODE";
        public static final String DELETED = "D";

        /**
         * SQL for the records that are no change to an earlier one. If two of them in a delta's first read share the key,
         * it is none: the user may have given too little, and SAP does not enforce the key of a view or an extractor.
         */
        public static String isNewRow(String modeColumn) {
            return "coalesce(" + modeColumn + ", '') NOT IN ('U', '" + DELETED + "')";
        }
    }

    /** What it means if one read has a key twice. */
    enum Repeats {
        /** SAP's database rules it out. */
        IMPOSSIBLE,
        /** The key is none, and merging by it would lose rows. */
        REFUSED,
        /** The key names a group of rows, which always arrives whole. */
        EXPECTED
    }
}
