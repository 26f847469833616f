package io.spile.connectors.table;

import io.spile.spi.scan.Batch;
import io.spile.spi.scan.BatchReader;
import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.Scan;
import io.spile.spi.scan.ScanReader;
import io.spile.spi.scan.ScanRequest;
import io.spile.spi.scan.Source;
import io.spile.spi.scan.Split;
import io.spile.spi.scan.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The ways in which engines read a scan. */
enum Reading {
    SERIAL(0, 0),
    PARTITIONS(0, 4),
    /** All splits are planned first, and read by another scan. */
    AS_SPARK(4, 0);

    private final int threads;
    private final int partitions;

    Reading(int threads, int partitions) {
        this.threads = threads;
        this.partitions = partitions;
    }

    ReadOptions options(long fetchSize, String filter) {
        Transport transport = new Transport(true, fetchSize, threads, partitions, 0);
        ReadOptions.Values junkAsNull = new ReadOptions.Values(false, false, true, false);
        return new ReadOptions(List.of(), filter, 0, "", junkAsNull, transport);
    }

    /** The values of the first column that is asked for. */
    List<Object> values(Source source, ScanRequest request) {
        ColumnType type = source.columns().get(request.projection().getFirst()).type();
        List<Object> values = new ArrayList<>();
        read(source, request, batch -> {
            for (int row = 0; row < batch.rowCount(); row++) {
                values.add(Vectors.get(type, batch.vectors().getFirst(), row));
            }
        });
        return values;
    }

    void read(Source source, ScanRequest request, Consumer<Batch> action) {
        if (this != AS_SPARK) {
            drain(new ScanReader(source.scan(request)), action);
            return;
        }
        try (Scan planner = source.scan(request);
                Scan task = source.scan(request)) {
            for (Split split : planner.allSplits()) {
                drain(task.open(split), action);
            }
        }
    }

    private static void drain(BatchReader reader, Consumer<Batch> action) {
        try (reader) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                action.accept(batch);
            }
        }
    }
}
