package io.spile.connectors.odata.model;

/**
 * A collection that a service offers.
 *
 * @param type the qualified name of its entity type
 * @param isAddressable false if it can only be reached through a navigation
 */
public record EntitySet(String name, String type, String label, boolean isAddressable, boolean tracksChanges) {}
