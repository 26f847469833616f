package io.spile.connectors.odata.model;

import java.util.List;

/**
 * A function import, action or function.
 *
 * @param returnType empty if it returns nothing
 */
public record Operation(String name, String returnType, List<Property> parameters) {}
