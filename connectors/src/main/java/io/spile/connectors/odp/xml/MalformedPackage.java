package io.spile.connectors.odp.xml;

/** A package is not what is known of the format. The message names what it has instead. */
final class MalformedPackage extends RuntimeException {
    MalformedPackage(String found) {
        super(found);
    }
}
