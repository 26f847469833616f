package io.spile.connectors.table.page;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** The most rows that a call may ask for. It only ever sinks, since each call that is too large is a dump in SAP. */
public final class PageCeiling {
    public static final int MAX_ROWS = 262_144;
    private static final int MIN_ROWS = 4;
    private static final int STEP = 4;

    private final AtomicInteger rows = new AtomicInteger(MAX_ROWS);

    private final AtomicBoolean limitsRanges = new AtomicBoolean();

    int rows() {
        return rows.get();
    }

    /** Whether the limit also holds for the rows that a call has the database look at, whether they match or not. */
    boolean limitsRanges() {
        return limitsRanges.get();
    }

    /** @return false if it did so already */
    boolean limitRanges() {
        return !limitsRanges.getAndSet(true);
    }

    /** @return false if the call that failed was as small as a call can be */
    boolean sinkBelow(int failedRows) {
        rows.accumulateAndGet(Math.max(failedRows / STEP, MIN_ROWS), Math::min);
        return failedRows > MIN_ROWS;
    }
}
