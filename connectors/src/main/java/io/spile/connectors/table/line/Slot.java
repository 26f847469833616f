package io.spile.connectors.table.line;

import io.spile.connectors.table.field.TableField;

/**
 * How the cells of one field are spelled in an answer.
 *
 * @param delimited whether they came in ET_DATA, where numbers may be in the notation of the logged-on user
 * @param reportedLength FIELDS-LENGTH
 */
public record Slot(TableField field, boolean delimited, int reportedLength) {}
