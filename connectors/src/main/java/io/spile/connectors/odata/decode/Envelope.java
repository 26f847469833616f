package io.spile.connectors.odata.decode;

import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What a page says beside its rows. It is complete once the rows have been read. */
public final class Envelope {
    @Nullable
    String next;

    @Nullable
    String delta;

    @Nullable
    String count;

    public Optional<String> nextLink() {
        return Optional.ofNullable(next).filter(link -> !link.isEmpty());
    }

    public Optional<String> deltaLink() {
        return Optional.ofNullable(delta).filter(link -> !link.isEmpty());
    }

    /** The rows of all pages together, before {@code $top} and {@code $skip}. */
    public OptionalLong count() {
        return count != null && count.strip().matches("[0-9]{1,18}")
                ? OptionalLong.of(Long.parseLong(count.strip()))
                : OptionalLong.empty();
    }
}
