package io.spile.demo.reader;

import io.spile.rfc.AbapFailure;

/**
 * What a work process may spend on one call. Time is counted in rows, so that a test means the same on any machine.
 *
 * @param rowsInMemory a call that holds more rows dumps with TSV_TNEW_PAGE_ALLOC_FAILED
 * @param rowsInTime a call that reads more rows, skipped ones included, dumps with TIME_OUT
 */
public record Quota(int rowsInMemory, int rowsInTime) {
    public static final Quota DEFAULT = new Quota(Integer.MAX_VALUE, Integer.MAX_VALUE);

    private static final long SESSION_BYTES = 1L << 30;

    /** The most rows that one call can read, and the dump that ends it if it reads more. */
    record Allowance(long rows, String runtimeError, String text) {
        static Allowance inTime(long rows) {
            return new Allowance(rows, "TIME_OUT", "Time limit exceeded.");
        }

        void check(long rowsRead) {
            if (rowsRead > rows) {
                throw new AbapFailure(runtimeError, text);
            }
        }
    }

    public Quota {
        if (rowsInMemory < 0 || rowsInTime < 0) {
            throw new IllegalArgumentException("A limit of rows can't be negative");
        }
    }

    /** @param rowBytes what the reader keeps of every row that it reads, skipped or not; 0 if it goes row by row */
    Allowance allowance(long skipped, int rowBytes, int lineBytes) {
        long byBytes = skipped * rowBytes > SESSION_BYTES
                ? SESSION_BYTES / rowBytes
                : skipped + (SESSION_BYTES - skipped * rowBytes) / (rowBytes + lineBytes);
        long byMemory = Math.min(byBytes, rowsInMemory + (rowBytes == 0 ? skipped : 0));
        return byMemory <= rowsInTime
                ? new Allowance(
                        byMemory,
                        "TSV_TNEW_PAGE_ALLOC_FAILED",
                        "No more memory available to add rows to an internal table.")
                : Allowance.inTime(rowsInTime);
    }
}
