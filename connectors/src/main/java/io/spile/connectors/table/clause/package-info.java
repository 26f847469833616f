/** The ABAP WHERE clause of a table read: what may be written in it, and how SQL predicates get there. */
@NullMarked
package io.spile.connectors.table.clause;

import org.jspecify.annotations.NullMarked;
