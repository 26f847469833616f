package io.spile.demo;

import io.spile.demo.modules.Dfies;
import io.spile.demo.reader.Edition;
import io.spile.rfc.StructureType;

/** The age of a system, which shows mostly in its RFC_READ_TABLE. */
public enum Generation {
    /** No order and no strings; a bad clause dumps. Its DFIES is that of an even older release. */
    CLASSIC(Edition.CLASSIC, "731", Dfies.BEFORE_702),

    /** The first rework: it sorts and has ET_DATA, but reorders fields, drops unknown ones, and screens clauses crudely. */
    EARLY(Edition.EARLY, "750", Dfies.CURRENT),

    /** Today's rework, which screens clauses and has rules for ROWSKIPS. */
    CURRENT(Edition.CURRENT, "758", Dfies.CURRENT);

    private final Edition reader;
    private final String release;
    private final StructureType dfies;

    Generation(Edition reader, String release, StructureType dfies) {
        this.reader = reader;
        this.release = release;
        this.dfies = dfies;
    }

    Edition reader() {
        return reader;
    }

    StructureType dfies() {
        return dfies;
    }

    String release() {
        return release;
    }
}
