package io.spile.connectors.bw.query;

/** How a step changes an axis or a filter. */
public enum Operation {
    SET,
    ADD,
    REMOVE
}
