package io.spile.sql.engine;

import io.spile.duckdb.Failures;

/** Whatever went wrong, a cancel too, the user must learn that the commit stands. */
final class AfterCommitException extends RuntimeException {
    AfterCommitException(RuntimeException cause) {
        super("The transaction is committed, but what had to follow failed: " + Failures.message(cause), cause);
    }
}
