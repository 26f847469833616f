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
 * @param aliases further ids that are the reader's, such as those of other databases that it has open
 */
public record Owner(String id, Set<String> aliases) {
    public static final Owner ANONYMOUS = new Owner("");

    /** With the separator and a UUID, it fits the 64 characters of a label. */
    private static final int ID_LENGTH = 24;

    private static final String SEPARATOR = "/";

    public Owner {
        aliases = Set.copyOf(aliases);
    }

    public Owner(String id) {
        this(id, Set.of());
    }

    public static String newId() {
        return UUID.randomUUID().toString().replace("-", "").substring(0, ID_LENGTH);
    }

    String newLabel() {
        return (id.isEmpty() ? "" : id + SEPARATOR) + UUID.randomUUID();
    }

    /** @param committed the pointer of the last request whose rows this reader has stored */
    boolean mayFollow(OdpCursor latest, Optional<BigDecimal> committed) {
        int end = latest.label().indexOf(SEPARATOR);
        if (end < 0) {
            // An anonymous reader's, or one of release 0.1.0. Nobody can have relied on a first load that is still
            // open.
            return id.isEmpty() || committed.isPresent() || (latest.initial() && !latest.closed());
        }
        String named = latest.label().substring(0, end).toLowerCase(Locale.ROOT);
        return named.equals(id)
                || aliases.contains(named)
                || committed.filter(latest::is).isPresent();
    }
}
