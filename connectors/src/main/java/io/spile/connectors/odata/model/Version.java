package io.spile.connectors.odata.model;

/** A version of OData. Versions 1 and 3 are spoken to as version 2. */
public enum Version {
    V2,
    V4
}
