/**
 * Tells scans what DuckDB does not: the keys of their joins, and when a sorted query has enough rows. It only ever
 * inserts text into a statement, and leaves one alone that it does not understand.
 */
@NullMarked
package io.spile.sql.plan;

import org.jspecify.annotations.NullMarked;
