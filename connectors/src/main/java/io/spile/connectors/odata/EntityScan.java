package io.spile.connectors.odata;

import io.spile.spi.scan.BatchReader;
import io.spile.spi.scan.SingleScan;
import io.spile.spi.scan.Split;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A scan of one split: pages follow from each other, so they cannot be read apart. */
final class EntityScan extends SingleScan {
    private final Supplier<EntityReader> reader;
    private volatile @Nullable EntityReader opened;

    EntityScan(Supplier<EntityReader> reader) {
        this.reader = reader;
    }

    @Override
    public BatchReader open(Split split) {
        EntityReader started = reader.get();
        opened = started;
        return started;
    }

    @Override
    public OptionalDouble progress() {
        EntityReader entities = opened;
        return entities == null ? OptionalDouble.empty() : entities.progress();
    }

    @Override
    public void close() {}
}
