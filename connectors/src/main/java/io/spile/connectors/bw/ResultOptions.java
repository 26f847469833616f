package io.spile.connectors.bw;

import io.spile.connectors.bw.bics.CellBudget;

/**
 * How to read a query's result.
 *
 * @param marked whether to add the columns {@code NAME_HIER_LEVEL} and {@code is_total}
 * @param sliceBy a characteristic of the rows by which to read piece by piece, or empty
 */
public record ResultOptions(CellBudget budget, boolean marked, String sliceBy) {}
