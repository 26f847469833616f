/**
 * Cuts a table into calls so that each unchanged row arrives exactly once, although SAP offers no cursor and no
 * snapshot. A position is always a key, never a row number.
 */
@NullMarked
package io.spile.connectors.table.page;

import org.jspecify.annotations.NullMarked;
