package io.spile.demo.reader;

import io.spile.demo.database.Selection;
import io.spile.demo.database.StoredTable;

/** What a test has arranged to go wrong in the database, below the table readers. */
public final class DatabaseTrouble {
    private volatile long maxRowsPassed = Long.MAX_VALUE;

    public void timeOutAfterPassing(long rows) {
        maxRowsPassed = rows;
    }

    /** Throws what the selection would end in. */
    void check(StoredTable table, Selection selection) {
        long limit = maxRowsPassed;
        if (limit < Long.MAX_VALUE) {
            Quota.Allowance.inTime(limit).check(new IndexWalk(table, selection).rowsPassed());
        }
    }
}
