package io.spile.spi.scan;

/** How a column writes its values, where its system has two ways and DuckDB's type does not tell them apart. */
public enum Notation {
    PLAIN,
    WITH_LEADING_ZEROS,
    WITHOUT_LEADING_ZEROS,
    /** Its decimal point is where the field has it, and not where its currency does. */
    STORED_AMOUNT
}
