package io.spile.connectors.odata.model;

import java.util.OptionalInt;

/**
 * A property of an entity or complex type.
 *
 * @param type its qualified name; for a collection, that of the elements
 * @param isDigits whether it is a NUMC, for which SAP refuses any other character
 * @param isAmount whether SAP shifts its decimal point by a currency
 */
public record Property(
        String name,
        String type,
        Edm edm,
        boolean isCollection,
        boolean isNullable,
        Facets facets,
        boolean isDigits,
        boolean isAmount) {
    /** Each is absent if it is not stated, or is {@code Max}, {@code variable} or {@code floating}. */
    public record Facets(OptionalInt maxLength, OptionalInt precision, OptionalInt scale) {}

    /** The type as {@code $metadata} writes it. */
    public String declaredType() {
        return isCollection ? "Collection(" + type + ")" : type;
    }
}
