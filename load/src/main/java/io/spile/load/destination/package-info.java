/**
 * Where rows land. A load fills a stage table, and one transaction then changes the table and its state. That is the
 * same SQL everywhere, in {@link io.spile.load.destination.Table}; a {@link io.spile.load.destination.Store}
 * holds what differs.
 */
@NullMarked
package io.spile.load.destination;

import org.jspecify.annotations.NullMarked;
