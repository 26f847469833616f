package io.spile.testing.judge;

/**
 * What some calls cost PostgreSQL.
 *
 * @param read the rows that it gave, skipped ones included
 * @param visited the rows or index entries that it looked at, which is what a row store pays
 * @param matching the rows that meet the clauses whatever the limit, which a store without an ordered index must sort
 * @param millis for planning and running, without sending the rows
 */
public record Cost(long calls, long read, long visited, long matching, double millis) {
    public static final Cost NONE = new Cost(0, 0, 0, 0, 0);

    public Cost plus(Cost other) {
        return new Cost(
                calls + other.calls,
                read + other.read,
                visited + other.visited,
                matching + other.matching,
                millis + other.millis);
    }
}
