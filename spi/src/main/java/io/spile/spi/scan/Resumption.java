package io.spile.spi.scan;

import java.util.Optional;
import java.util.function.Consumer;

/**
 * Where a read starts, and who hears how far it has got. A read in partitions, or of only the first rows, tells nothing.
 *
 * @param reached is called while the last batch before the bookmark is being handed out
 */
public record Resumption(Optional<Bookmark> start, Consumer<Bookmark> reached) {
    public static final Resumption NONE = new Resumption(Optional.empty(), bookmark -> {});
}
