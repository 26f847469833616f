/**
 * Keeps secrets, in memory and in files. DuckDB has a store of its own, but no way to add a type to it.
 */
@NullMarked
package io.spile.sql.secret;

import org.jspecify.annotations.NullMarked;
