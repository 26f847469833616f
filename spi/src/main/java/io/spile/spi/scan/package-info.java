/**
 * The scan contract: how any source of rows meets any engine. It knows neither SAP nor DuckDB.
 *
 * <p>A {@link io.spile.spi.scan.Source} gives its schema. For a {@link io.spile.spi.scan.ScanRequest} it starts
 * a {@link io.spile.spi.scan.Scan}, which plans {@link io.spile.spi.scan.Split}s and opens each as a stream of
 * {@link io.spile.spi.scan.Batch}es. A predicate only narrows: a source returns a superset of the matching rows,
 * and the engine filters again.
 *
 * <p>To cancel anything here that blocks, interrupt its thread.
 */
@NullMarked
package io.spile.spi.scan;

import org.jspecify.annotations.NullMarked;
