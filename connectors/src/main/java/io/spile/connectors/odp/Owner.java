package io.spile.connectors.odp;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * The destination of a subscription's changes. SAP knows only a subscriber's name and process, which a copy of a job has too.
 * So each request carries the destination's id in the label of its run, and SAP's list of requests tells whose it is.
 *
 * @param id empty for a reader that has no place to keep one. All such readers count as one
 * @param aliases further ids that it may act under, such as those of other databases that it can write
 * @param isKnown whether something beside SAP's list shows that it has had the subscription
 */
public record Owner(String id, Set<String> aliases, boolean isKnown) {
    public static final Owner ANONYMOUS = new Owner("");

    /** With the separator and a UUID, it fits the 64 characters of a label. */
    private static final int ID_LENGTH = 24;

    private static final String SEPARATOR = "/";
    private static final String NO_ID = "anonymous";

    public Owner {
        aliases = Set.copyOf(aliases);
    }

    public Owner(String id) {
        this(id, Set.of(), false);
    }

    public static String newId() {
        return UUID.randomUUID().toString().replace("-", "").substring(0, ID_LENGTH);
    }

    String newLabel() {
        return (id.isEmpty() ? NO_ID : id) + SEPARATOR + UUID.randomUUID();
    }

    /** For a subscription that no label tells the owner of. */
    boolean mayAdopt(Optional<BigDecimal> committed) {
        return id.isEmpty() || isKnown || committed.isPresent();
    }

    /**
     * As whom this reader goes on after a request, unless that is another destination's.
     *
     * @param committed the pointer of the last request whose rows it has stored
     */
    Optional<Owner> following(OdpCursor latest, Optional<BigDecimal> committed) {
        int end = latest.label().indexOf(SEPARATOR);
        // Without an id, such a request is a look at the rows or a load that broke off, on which nobody relies.
        boolean isAbandoned = latest.initial() && !latest.closed();
        if (end < 0) {
            // Release 0.1.0 opened it.
            return Optional.of(this).filter(unused -> isAbandoned || mayAdopt(committed));
        }
        String named = latest.label().substring(0, end).toLowerCase(Locale.ROOT);
        if (named.equals(NO_ID)) {
            return Optional.of(this)
                    .filter(unused -> isAbandoned
                            || id.isEmpty()
                            || committed.filter(latest::is).isPresent());
        }
        return Optional.of(new Owner(named)).filter(unused -> named.equals(id) || aliases.contains(named));
    }
}
