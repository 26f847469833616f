/**
 * The only native binding to DuckDB: its C API v2, reached from a JDBC connection. It knows nothing of SAP.
 *
 * <p>{@link io.spile.duckdb.NativeConnection} is the way in. It tokenizes SQL, and registers functions, options and
 * types, which every connection to the database then sees. Any {@link io.spile.spi.scan.Source} becomes a table
 * function, and a {@link io.spile.duckdb.Query} can stop whatever a statement is doing in Java.
 */
@NullMarked
package io.spile.duckdb;

import org.jspecify.annotations.NullMarked;
