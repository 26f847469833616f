package io.spile.spi;

import java.util.OptionalLong;
import java.util.function.Supplier;

/**
 * What a request asks for, as far as can be told without asking the system.
 *
 * @param name of the object, for a table or a plan; empty if it has none, as a query has none
 * @param system equal for reads that share one count of connections. It holds no credential
 * @param lookUp asks the system for the object's columns and key, on one connection
 */
public record Locator(String name, String system, Extent extent, Supplier<Dataset> lookUp) {
    /**
     * Which of an object's rows are read.
     *
     * @param isFiltered whether a condition leaves some out
     * @param isWindow whether some are left out for their position, so that a cursor would pass over them
     * @param limit the most that are read
     */
    public record Extent(boolean isFiltered, boolean isWindow, OptionalLong limit) {
        public static final Extent WHOLE = new Extent(false, false, OptionalLong.empty());
        public static final Extent FILTERED = new Extent(true, false, OptionalLong.empty());
    }
}
