/**
 * Reads SAP BW. {@code query} says what a query and its navigation mean, {@code bics} talks to BW, and {@code directory}
 * finds objects. This package joins them into a source.
 */
@NullMarked
package io.spile.connectors.bw;

import org.jspecify.annotations.NullMarked;
