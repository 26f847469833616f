package io.spile.load.resource;

import io.spile.spi.scan.Batch;
import io.spile.spi.scan.BatchReader;
import org.jspecify.annotations.Nullable;

/** A full load of ODP, which leaves any subscription alone. The next delta starts anew, since it has no position. */
record Refresh(BatchReader rows, State state) implements Read {
    @Override
    public @Nullable Batch next() {
        return rows.next();
    }

    @Override
    public void close() {
        rows.close();
    }
}
