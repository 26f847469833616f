package io.spile.connectors.bw.query;

/** The two axes of a result. A characteristic on neither is free: BW sums over it. */
public enum Axis {
    ROWS,
    COLUMNS;

    Axis other() {
        return this == ROWS ? COLUMNS : ROWS;
    }
}
