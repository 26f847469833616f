/**
 * Runs statements. A {@link io.spile.sql.engine.Session} is one connection, and an
 * {@link io.spile.sql.engine.Execution} one run of one statement. Most statements go to DuckDB as they are; those that
 * it has no hook for, such as {@code CREATE SECRET} and {@code ATTACH} of our types, are carried out here.
 */
@NullMarked
package io.spile.sql.engine;

import org.jspecify.annotations.NullMarked;
