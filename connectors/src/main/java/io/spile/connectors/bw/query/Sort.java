package io.spile.connectors.bw.query;

/** The order of a characteristic's members. */
public enum Sort {
    ASC("A"),
    DESC("D"),
    NONE("");

    final String direction;

    Sort(String direction) {
        this.direction = direction;
    }
}
