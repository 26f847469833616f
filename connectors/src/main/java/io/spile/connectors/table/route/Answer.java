package io.spile.connectors.table.route;

import io.spile.connectors.table.line.Line;
import io.spile.connectors.table.line.Slot;
import java.util.List;

/**
 * What one call brought.
 *
 * @param complete whether these are all the rows that meet its condition
 */
public record Answer(List<Line> lines, List<Slot> slots, boolean complete) {}
