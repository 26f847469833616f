package io.spile.demo.modules;

import io.spile.rfc.StandardFunctions;
import io.spile.rfc.StructureType;

/** The structure in which the dictionary describes a field. Its tail has grown with the releases. */
public final class Dfies {
    /** 1,342 bytes. */
    public static final StructureType BEFORE_702 = after(StandardFunctions.DFIES)
            .chars("LTRFLDDIS", 1)
            .chars("BIDICTRLC", 1)
            .build();

    /** 1,350 bytes. */
    public static final StructureType CURRENT = after(BEFORE_702)
            .numc("OUTPUTSTYLE", 2)
            .chars("NOHISTORY", 1)
            .chars("AMPMFORMAT", 1)
            .build();

    private Dfies() {}

    private static StructureType.Builder after(StructureType start) {
        StructureType.Builder longer = StructureType.builder(start.name());
        start.fields().forEach(field -> longer.field(field.name(), field.type()));
        return longer;
    }
}
