package io.spile.spi.scan;

import java.util.List;

/**
 * A place in a table's key order, as plain text that can be stored. It lies between two prefixes of the key, and so is exact
 * also where keys repeat or cannot be spelled.
 *
 * @param key the stored form of the first key fields
 * @param after whether the rows whose key starts so lie before the bookmark
 */
public record Bookmark(List<String> key, boolean after) {
    public Bookmark {
        key = List.copyOf(key);
    }
}
