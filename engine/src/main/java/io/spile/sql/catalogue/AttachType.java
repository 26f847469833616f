package io.spile.sql.catalogue;

import io.spile.spi.Declaration;
import io.spile.spi.Parameter;
import io.spile.spi.SecretType;

/**
 * What {@code ATTACH '' AS name (TYPE …)} mounts: a read-only database whose tables are calls of a table function.
 * Both functions are declared too, and take one text by position and {@link Parameter#SECRET}.
 *
 * @param reader gives the rows of the table that it is given the name of
 * @param lister is given patterns with {@code *} and {@code ?}, with commas between them, and gives the names of the
 *     tables that match
 */
public record AttachType(
        String name, String description, String example, Choice choice, SqlFunction reader, SqlFunction lister)
        implements Declaration {
    /** What chooses the system. */
    public sealed interface Choice {}

    /** The path is empty, and the option {@code TABLES} holds the patterns. */
    public record BySecret(SecretType type) implements Choice {}

    /** The lister is given the path in place of patterns, and the reader has {@link Call#attachedPath}. */
    public record ByPath() implements Choice {}
}
