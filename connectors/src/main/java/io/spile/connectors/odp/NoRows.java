package io.spile.connectors.odp;

import io.spile.spi.scan.Batch;
import io.spile.spi.scan.BatchReader;
import org.jspecify.annotations.Nullable;

/** The reader where SAP has sent no package. */
record NoRows() implements BatchReader {
    @Override
    public @Nullable Batch next() {
        return null;
    }

    @Override
    public void close() {}
}
