package io.spile.spi.scan;

import java.io.Serializable;

/** A column of a source, or a field of a struct. Any value may be NULL. */
public record Column(String name, ColumnType type) implements Serializable {}
