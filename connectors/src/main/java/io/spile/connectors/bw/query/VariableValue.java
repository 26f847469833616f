package io.spile.connectors.bw.query;

import io.spile.connectors.rfc.Range;
import java.util.Optional;

/**
 * One value of a variable. Several values are several of these.
 *
 * @param hierarchy present if the value is a node
 */
public record VariableValue(String name, Range range, Optional<Hierarchy> hierarchy) {
    public VariableValue {
        name = Names.technical(name);
    }

    public VariableValue(String name, Range range) {
        this(name, range, Optional.empty());
    }

    /** @param dueDate {@code YYYYMMDD} */
    public record Hierarchy(String name, String version, String dueDate) {}
}
