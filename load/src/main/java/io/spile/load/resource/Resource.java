package io.spile.load.resource;

import io.spile.spi.scan.BatchReader;
import java.util.Optional;

/** Something that is loaded into one table. It holds no connection. */
public interface Resource {
    /** Which subscriptions a destination may start anew, beside its own. */
    enum Claim {
        NO_OTHER,
        /** One that does not show another owner, since erpl-dlt has filled the table. */
        INHERITED,
        /** Any, since the user has asked for that. */
        ANY
    }

    Outline outline();

    /** The most connections to SAP that one of its reads holds at once. */
    int connections();

    /**
     * @param stored the state that was last committed, or a {@link Read#checkpoint}
     * @throws StaleStateException if only a load from {@link State#NONE} can go on
     */
    Read open(State stored);

    /**
     * Makes sure that a delta's subscription is this destination's, and changes nothing in SAP. Store the state that this
     * gives before the read is opened, so that a first load which fails is known as this destination's.
     *
     * @throws ForeignSubscriptionException if it is another's
     */
    default State claim(State stored, Claim claim) {
        return stored;
    }

    /** Refuses a state as {@link #open} would, as far as that takes no call to SAP. */
    void check(State stored);

    /** All rows as they are now, with the outline's columns. No delta is touched. */
    BatchReader snapshot();

    /** Equal for two resources that are asked for the same rows and columns. A delta has none. */
    default Optional<String> fingerprint() {
        return Optional.empty();
    }

    /** Fails if the user lacks a right. It changes nothing in SAP, and asks for little. */
    default void probe() {
        try (BatchReader rows = snapshot()) {
            rows.next();
        }
    }
}
