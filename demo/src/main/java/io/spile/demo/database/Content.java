package io.spile.demo.database;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What a table holds at first. Nothing is made until the table is used. */
public sealed interface Content {
    /** Rows in any order. */
    record Listed(Supplier<List<Row>> rows) implements Content {}

    /** Rows that are canonical and in key order already, and too many to be checked, sorted and held in Java. */
    record Ordered(Supplier<Stream<Row>> rows) implements Content {}

    /**
     * Rows that DuckDB computes, for tables too large to pass through Java.
     *
     * @param columns for each field an expression of the row number {@code i}; keys must ascend with it. A number is
     *     given without its decimal point, and has at most 18 digits.
     */
    record Computed(long rows, List<String> columns) implements Content {}
}
