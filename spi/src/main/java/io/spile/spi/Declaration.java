package io.spile.spi;

/** Something that users name, and that help and the reference describe. */
public interface Declaration {
    String name();

    String description();
}
