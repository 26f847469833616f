package io.spile.demo.reader;

import io.spile.demo.database.Selection;
import io.spile.demo.database.StoredTable;
import io.spile.demo.dictionary.DataType;
import io.spile.demo.dictionary.TableDefinition;
import java.util.function.Predicate;

/** What a test has arranged to go wrong when a table reader fetches its rows. */
public final class DatabaseTrouble {
    private volatile long maxRowsPassed = Long.MAX_VALUE;
    private volatile Predicate<TableCall> failing = _ -> false;
    private volatile boolean floatsMisaligned;

    public void timeOutAfterPassing(long rows) {
        maxRowsPassed = rows;
    }

    public void fail(Predicate<TableCall> calls) {
        failing = calls;
    }

    public void misalignFloats() {
        floatsMisaligned = true;
    }

    /** Throws what the selection would end in. */
    void check(TableCall call, StoredTable table, Selection selection, Refusals refusals) {
        if (floatsMisaligned && refusals.edition().canMisalignFloats() && hasFloat(table.definition())) {
            throw refusals.wrongAlignment();
        }
        if (failing.test(call)) {
            throw refusals.databaseFault();
        }
        long limit = maxRowsPassed;
        if (limit < Long.MAX_VALUE) {
            Quota.Allowance.inTime(limit).check(new IndexWalk(table, selection).rowsPassed());
        }
    }

    private static boolean hasFloat(TableDefinition table) {
        return table.fields().stream().anyMatch(field -> field.type() == DataType.FLTP);
    }
}
