package io.spile.connectors.odata;

import java.util.Optional;

/**
 * How to read. What is absent here is taken from the address.
 *
 * @param top the most rows to read, before any predicate
 * @param skip rows to leave out at the start, before any predicate
 * @param pageSize the most rows that one answer should hold
 * @param count whether to ask how many rows there are, to check that all arrive
 */
public record ODataOptions(
        Optional<Long> top,
        Optional<Long> skip,
        Optional<String> expand,
        Optional<Long> pageSize,
        boolean count,
        Typing typing) {
    public static final ODataOptions DEFAULT = new ODataOptions(
            Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), true, Typing.DEFAULT);

    public static final long DEFAULT_PAGE_SIZE = 15_000;

    public ODataOptions {
        pageSize.ifPresent(ODataOptions::checkPageSize);
    }

    public static void checkPageSize(long size) {
        if (size < 1 || size > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("max_page_size is from 1 to " + Integer.MAX_VALUE + ", not " + size);
        }
    }

    public ODataOptions withTyping(Typing value) {
        return new ODataOptions(top, skip, expand, pageSize, count, value);
    }
}
