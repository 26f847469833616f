/** The text lines in which SAP answers a table read, and how their cells become typed vectors. */
@NullMarked
package io.spile.connectors.table.line;

import org.jspecify.annotations.NullMarked;
