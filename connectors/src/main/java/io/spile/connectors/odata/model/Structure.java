package io.spile.connectors.odata.model;

import java.util.List;
import java.util.Optional;

/**
 * An entity type or a complex type, with all that it inherits.
 *
 * @param name qualified
 * @param semantics SAP's {@code sap:semantics}, or empty
 */
public record Structure(
        String name, List<String> key, List<Property> properties, List<Navigation> navigations, String semantics) {
    public Optional<Property> property(String wanted) {
        return properties.stream()
                .filter(property -> property.name().equals(wanted))
                .findFirst();
    }

    public Optional<Navigation> navigation(String wanted) {
        return navigations.stream()
                .filter(navigation -> navigation.name().equals(wanted))
                .findFirst();
    }
}
