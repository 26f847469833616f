package io.spile.connectors.bw.directory;

import io.spile.connectors.bw.query.Definition;
import io.spile.connectors.bw.query.Variable;
import io.spile.rfc.AbapException;
import io.spile.rfc.AbapFailure;
import io.spile.rfc.RfcSystem;
import io.spile.rfc.trace.Trace;
import io.spile.spi.scan.SourceException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;

/** The characteristics of variables, which BICS often leaves blank. */
public final class VariableReferences {
    private static final Logger LOG = Trace.logger(VariableReferences.class);

    private VariableReferences() {}

    /** A user who may run queries need not be allowed to read tables, and then gets the variables as BICS gave them. */
    public static Definition complete(RfcSystem system, Definition definition) {
        List<String> blank = definition.variables().stream()
                .filter(variable -> variable.referenceCharacteristic().isEmpty())
                .map(Variable::name)
                .toList();
        if (blank.isEmpty()) {
            return definition;
        }
        Map<String, String> found = new HashMap<>();
        try (BwTables tables = new BwTables(system)) {
            tables.rows("RSZGLOBV", List.of("VNAM", "IOBJNM"), new BwTables.OneOf("VNAM", blank))
                    .forEach(row -> found.put(row.getFirst(), row.getLast()));
        } catch (SourceException | AbapException | AbapFailure e) {
            LOG.warn("The characteristics of variables stay unknown: {}", e.getMessage());
        }
        return definition.with(definition.variables().stream()
                .map(each -> each.referringTo(found.getOrDefault(each.name(), each.referenceCharacteristic())))
                .toList());
    }
}
