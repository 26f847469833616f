package io.spile.sql.catalogue;

import io.spile.spi.Scope;
import java.util.Optional;

/** An object in the {@link Scope} of a transaction that has a say in whether it commits. */
public interface CommitGuard {
    /** Throws if a commit would lose work. The transaction is then rolled back. */
    void checkCommit();

    /** A sentence on work that was reported as done, and that ends with the transaction whether that commits or not. */
    default Optional<String> unsavedWork() {
        return Optional.empty();
    }
}
