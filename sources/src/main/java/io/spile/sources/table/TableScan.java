package io.spile.sources.table;

import io.spile.rfc.RfcSystem;
import io.spile.sources.rfc.ReadConnections;
import io.spile.sources.scan.BatchReader;
import io.spile.sources.scan.Scan;
import io.spile.sources.scan.Split;
import io.spile.sources.table.clause.Condition;
import io.spile.sources.table.field.SapTable;
import io.spile.sources.table.field.TableField;
import io.spile.sources.table.page.PageCeiling;
import io.spile.sources.table.page.Pager;
import io.spile.sources.table.page.Partitioner;
import io.spile.sources.table.page.Region;
import io.spile.sources.table.page.Surveyor;
import io.spile.sources.table.page.TableRead;
import io.spile.sources.table.route.Routes;
import io.spile.sources.table.route.TableCaller;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One read of a table: as a single split in key order, or as key ranges that are found while others are read. */
final class TableScan implements Scan {
    private record Whole() implements Split {}

    private final List<TableField> projection;
    private final ReadConnections connections;
    private final TableRead read;
    private final PageDecoder decoder;
    private final RowEstimate estimate;
    private final PageSizes sizes;
    private final Trail trail;
    private final long maxRows;
    private final boolean splittable;
    private final int partitions;
    private final int rangeRows;
    /** Null for a read in one piece. */
    private final @Nullable RangeQueue ranges;

    private final AtomicBoolean wholeIsLeft;

    TableScan(
            RfcSystem system,
            SapTable table,
            List<TableField> projection,
            Condition filter,
            ReadOptions options,
            Trail trail) {
        Transport transport = options.transport();
        this.projection = projection;
        this.maxRows = options.maxRows();
        boolean mayHaveRows = !filter.equals(Condition.FALSE);
        this.splittable = mayHaveRows
                && maxRows == 0
                && !table.key().isEmpty()
                && trail.start().isEmpty();
        this.partitions = splittable ? transport.parallelRanges() : 1;
        this.trail = trail;
        this.sizes = PageSizes.of(table, projection, transport, partitions, maxRows);
        this.connections = new ReadConnections(system, transport.connections());
        Routes routes =
                new Routes(table, connections, Optional.of(options.readModule()).filter(name -> !name.isEmpty()));
        TableCaller caller = new TableCaller(table, connections, routes);
        this.read = new TableRead(table, filter, routes, caller, new PageCeiling(), transport.connections());
        this.decoder = new PageDecoder(read, projection, options.values());
        this.estimate = new RowEstimate(read, connections, maxRows);
        // A page shows that it has all rows of its range by being one short of full.
        this.rangeRows = Math.clamp(
                transport.windowRows() == 0 ? sizes.full() - 1 : transport.windowRows(), 1, Integer.MAX_VALUE);
        this.ranges =
                partitions > 1 ? new RangeQueue(new Partitioner(read, partitions, rangeRows, sizes.keys())) : null;
        this.wholeIsLeft = new AtomicBoolean(mayHaveRows);
    }

    @Override
    public @Nullable Split nextSplit() {
        if (ranges != null) {
            return ranges.next();
        }
        return wholeIsLeft.getAndSet(false) ? new Whole() : null;
    }

    @Override
    public List<Split> allSplits() {
        if (!splittable) {
            return Scan.super.allSplits();
        }
        try {
            return List.copyOf(
                    new Surveyor(read, rangeRows, sizes.keys()).ranges().orElseGet(this::rangesByKeys));
        } finally {
            connections.closeIdle();
        }
    }

    private List<Region> rangesByKeys() {
        Partitioner partitioner = new Partitioner(read, 1, rangeRows, sizes.keys());
        List<Region> all = new ArrayList<>();
        for (List<Region> next = partitioner.next(); next != null; next = partitioner.next()) {
            all.addAll(next);
        }
        return all;
    }

    @Override
    public BatchReader open(Split split) {
        Pager pager = split instanceof Region range
                ? pager(List.of(range), sizes.full())
                : pager(trail.regions(read.table()), sizes.first());
        return new PageBatches(
                read.table(),
                pager,
                region -> pager(List.of(region), sizes.full()),
                decoder,
                estimate,
                maxRows == 0 ? Long.MAX_VALUE : maxRows,
                maxRows == 0 && split instanceof Whole ? trail.reached() : Trail.NONE.reached());
    }

    private Pager pager(List<Region> regions, int firstRows) {
        return new Pager(read, projection, regions, firstRows, sizes.full());
    }

    @Override
    public int parallelism() {
        return partitions;
    }

    @Override
    public OptionalDouble progress() {
        return estimate.progress();
    }

    @Override
    public void close() {
        try (connections) {
            if (ranges != null) {
                ranges.close();
            }
        }
    }
}
