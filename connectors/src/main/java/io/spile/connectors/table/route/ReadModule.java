package io.spile.connectors.table.route;

import io.spile.rfc.FunctionDescription;
import io.spile.rfc.Parameter;
import io.spile.rfc.TableType;
import java.util.List;
import java.util.stream.Stream;

/** A module that reads tables. What it can do comes with support packages, so its interface tells, not the release. */
public record ReadModule(FunctionDescription function) {
    public static final String STANDARD = "RFC_READ_TABLE";
    /** Those with the widest lines first. */
    public static final List<String> WIDE =
            List.of("/SAPDS/RFC_READ_TABLE2", "/BODS/RFC_READ_TABLE2", "/SAPDS/RFC_READ_TABLE", "/BODS/RFC_READ_TABLE");
    /** Has the standard module's line, but reads the tables with a FLTP column on which that dumps on old systems. */
    public static final String FLOAT_SAFE = "BBP_RFC_READ_TABLE";

    public static final List<String> ALTERNATIVES =
            Stream.concat(WIDE.stream(), Stream.of(FLOAT_SAFE)).toList();

    public String name() {
        return function.name();
    }

    boolean isStandard() {
        return name().equals(STANDARD);
    }

    boolean sorts() {
        return function.parameter("GET_SORTED").isPresent();
    }

    boolean hasDelimitedLines() {
        return function.parameter("USE_ET_DATA_4_RETURN").isPresent();
    }

    /** The screening came with the same note as ET_DATA. */
    boolean screensClauses() {
        return hasDelimitedLines();
    }

    /** Whether it is RFC_READ_TABLE from before SAP Note 2246160. */
    boolean isClassic() {
        return isStandard() && !hasDelimitedLines();
    }

    /** DATA, or the TBLOUT tables of which the module fills one. */
    List<Parameter> paddedTables() {
        return function.parameters().stream()
                .filter(parameter ->
                        parameter.name().equals("DATA") || parameter.name().startsWith("TBLOUT"))
                .toList();
    }

    int paddedWidth() {
        return paddedTables().stream()
                .mapToInt(table -> ((TableType) table.type()).row().byteLength() / Character.BYTES)
                .max()
                .orElse(0);
    }
}
