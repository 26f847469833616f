package io.spile.load.resource;

import io.spile.spi.scan.Batch;
import io.spile.spi.scan.BatchReader;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.ScanReader;
import io.spile.spi.scan.ScanRequest;
import io.spile.spi.scan.Source;
import io.spile.spi.scan.SourceException;
import io.spile.spi.scan.Vectors;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The records of ODP, on either route. A merge is right only for after images, so it lets no other record pass. */
final class Records implements BatchReader {
    private static final String COUNTER = "ODQ_ENTITYCNTR";

    private final BatchReader rows;
    private final Outline outline;
    private final int mode;
    private final int counter;

    Records(Source source, Outline outline) {
        this.rows = new ScanReader(source.scan(new ScanRequest(
                IntStream.range(0, source.columns().size()).boxed().toList(), Predicate.ALWAYS)));
        this.outline = outline;
        this.mode = outline.names().indexOf(Disposition.Changes.MODE);
        this.counter = outline.names().indexOf(COUNTER);
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = rows.next();
        if (batch != null && outline.disposition() instanceof Disposition.Changes) {
            for (int row = 0; row < batch.rowCount(); row++) {
                check(batch, row);
            }
        }
        return batch;
    }

    @Override
    public void close() {
        rows.close();
    }

    private void check(Batch batch, int row) {
        String kind = Objects.toString(value(batch, mode, row), "").strip();
        boolean isKnown = switch (kind) {
            case "", "C", Disposition.Changes.DELETED -> true;
            case "U" -> !(value(batch, counter, row) instanceof Number sign) || sign.doubleValue() > 0;
            default -> false;
        };
        if (!isKnown) {
            throw new SourceException("SAP sent a record of the change mode " + kind + " with the counter "
                    + value(batch, counter, row) + ", which is no after image or deletion. Merging it could give wrong"
                    + " rows. full_refresh = true reads the rows as they are");
        }
    }

    private @Nullable Object value(Batch batch, int column, int row) {
        return column < 0
                ? null
                : Vectors.get(
                        outline.columns().get(column).type(), batch.vectors().get(column), row);
    }
}
