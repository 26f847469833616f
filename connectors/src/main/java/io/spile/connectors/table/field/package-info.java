/** A table as the ABAP dictionary describes it, and the SQL types of its fields. */
@NullMarked
package io.spile.connectors.table.field;

import org.jspecify.annotations.NullMarked;
