package io.spile.sql.catalogue;

import io.spile.spi.scan.Source;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * Changes that must be offered again until a statement has taken them. They are <em>delivered</em> when the scan was
 * read to its end, no {@code LIMIT} or sample lies above it, and the statement has stored them or its caller has read
 * the last.
 *
 * <p>One object serves one execution, which scans it at most once. The statement always runs in a transaction: its
 * own, if the user has begun none. A caller may finish reading in a later one.
 */
public interface Delta {
    Source source();

    /** Runs before a statement that will scan the source, in its transaction. Never for a prepare or a description. */
    default void prepare(Connection transaction) throws SQLException {}

    /** The rows were delivered. What this writes commits with them, and if it fails, they are not committed. */
    default void record(Connection transaction) throws SQLException {}

    /** The last moment to write, or to find that the rows must not be kept. If this fails, nothing is committed. */
    default void beforeCommit(Connection transaction) {}

    /** The rows were delivered, and are committed. */
    default void confirm() {}

    /** Always follows {@link #prepare}: at the end of the transaction if the rows were delivered, else at once. */
    void release();
}
