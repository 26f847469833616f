/**
 * Reads SQL text: splits it into statements, and recognises those that DuckDB cannot run by itself.
 */
@NullMarked
package io.spile.sql.script;

import org.jspecify.annotations.NullMarked;
