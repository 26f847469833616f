package io.spile.pipeline.resource;

import java.util.stream.Stream;

/**
 * What was read where. A position means nothing for any other.
 *
 * @param former as an earlier release stored it, which told fewer systems apart. It is accepted, and the next load
 *     stores the text in its place
 */
public record Origin(String text, String former) {
    public Origin(String text) {
        this(text, text);
    }

    /** Of an object in this system, with any filter. */
    public Origin at(String object) {
        return new Origin(object + " of " + text, object + " of " + former);
    }

    Origin by(String cursor) {
        return new Origin(text + " by " + cursor, former + " by " + cursor);
    }

    Stream<String> spellings() {
        return Stream.of(text, former);
    }
}
