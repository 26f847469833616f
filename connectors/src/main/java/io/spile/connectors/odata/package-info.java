/**
 * OData v2 and v4 as a source.
 *
 * <p>An {@link io.spile.connectors.odata.http.HttpSystem} reaches a system, a {@link io.spile.connectors.odata.ODataResource} is
 * what an address names there, and {@link io.spile.connectors.odata.ODataSource} reads it. ODP's deltas are in {@code
 * delta}.
 */
@NullMarked
package io.spile.connectors.odata;

import org.jspecify.annotations.NullMarked;
