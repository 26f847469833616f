/**
 * SAP HANA, through {@code java.sql} and the driver that the user supplies: SAP's licence keeps it out of Spile.
 *
 * <p>{@link io.spile.connectors.hana.HanaSource} reads a table or a query as a scan. The gateway works one level lower,
 * with a {@link io.spile.connectors.hana.HanaSession}.
 */
@NullMarked
package io.spile.connectors.hana;

import org.jspecify.annotations.NullMarked;
