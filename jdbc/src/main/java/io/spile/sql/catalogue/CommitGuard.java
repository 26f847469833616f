package io.spile.sql.catalogue;

/** An object in the {@link Scope} of a transaction that has a say in whether it commits. */
public interface CommitGuard {
    /** Throws if a commit would lose work. The transaction is then rolled back. */
    void checkCommit();
}
