/**
 * Reads SAP tables and views through RFC_READ_TABLE and its relatives, exactly and in pages.
 *
 * <p>{@link io.spile.connectors.table.TableSource} is the way in. Below it, {@code field} says what a table is, {@code
 * clause} what SAP is asked, {@code route} which module carries which column, {@code page} which rows a call covers,
 * and {@code line} what the answers mean.
 */
@NullMarked
package io.spile.connectors.table;

import org.jspecify.annotations.NullMarked;
