/** SAP tables in SQL. */
@NullMarked
package io.spile.sql.table;

import org.jspecify.annotations.NullMarked;
