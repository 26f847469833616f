package io.spile.demo;

import io.spile.demo.modules.Dfies;
import io.spile.demo.reader.Edition;
import io.spile.rfc.StructureType;

/** The age of a system, which shows mostly in its RFC_READ_TABLE. */
public enum Generation {
    /** No order and no strings; a bad clause dumps. Its DFIES is that of an even older release. */
    CLASSIC(Edition.CLASSIC, "731"),

    /** The first rework: it sorts and has ET_DATA, but reorders fields, drops unknown ones, and screens clauses crudely. */
    EARLY(Edition.EARLY, "750"),

    /** Today's rework, which screens clauses and has rules for ROWSKIPS. */
    CURRENT(Edition.CURRENT, "758");

    private final Edition reader;
    private final String release;

    Generation(Edition reader, String release) {
        this.reader = reader;
        this.release = release;
    }

    Edition reader() {
        return reader;
    }

    StructureType dfies() {
        return this == CLASSIC ? Dfies.BEFORE_702 : Dfies.CURRENT;
    }

    String release() {
        return release;
    }
}
