package io.spile.connectors.odata.model;

import java.util.Map;

/**
 * A link from one entity to others.
 *
 * @param target the qualified name of their type
 * @param partner the link back, or empty
 * @param constraints for a property here, the property there that it equals
 */
public record Navigation(
        String name, String target, boolean isCollection, String partner, Map<String, String> constraints) {}
