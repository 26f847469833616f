package io.spile.testing.judge;

import java.util.List;

/**
 * One call of a table reader, as SAP got it.
 *
 * @param fields empty for all
 * @param clause in ABAP SQL, or empty
 * @param rowCount 0 for all
 */
public record Select(String table, List<String> fields, String clause, boolean sorted, int rowSkips, int rowCount) {
    /** SAP has the database send the skipped rows too, and throws them away itself. */
    long limit() {
        return rowCount > 0 ? (long) rowSkips + rowCount : Long.MAX_VALUE;
    }
}
