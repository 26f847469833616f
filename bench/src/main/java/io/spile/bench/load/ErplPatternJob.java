package io.spile.bench.load;

import io.spile.bench.harness.DemoProcess;
import io.spile.bench.harness.Job;
import io.spile.rfc.Call;
import io.spile.rfc.ConnectionPool;
import io.spile.rfc.Dictionary;
import io.spile.rfc.DictionaryField;
import io.spile.rfc.RfcConnection;
import io.spile.rfc.RfcSystem;
import io.spile.spi.scan.Threads;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * ERPL's calls, as its documentation describes them, over Spile's client: one for each column of each page, by offset.
 * It is flattered: the replies are not decoded, and no column has to log on again.
 */
public final class ErplPatternJob {
    private static final int FIRST_PAGE = 2048;
    private static final int LARGEST_PAGE = 32_768;
    private static final int CELL_BUDGET = 1_310_720;
    private static final int THREADS = Runtime.getRuntime().availableProcessors();

    private ErplPatternJob() {}

    /** @param arguments the demo system's number. An order is a table's name */
    public static void main(String[] arguments) throws Exception {
        RfcSystem system = DemoProcess.system(arguments[0]);
        Job.serve(table -> read(system, table));
    }

    private static long read(RfcSystem system, String table) {
        try (ConnectionPool pool = new ConnectionPool(system, THREADS)) {
            List<DictionaryField> columns = pool.with(connection -> Dictionary.describe(connection, table, ""))
                    .fields();
            Call reader = Call.of(pool.with(connection -> system.describe(connection, "RFC_READ_TABLE")))
                    .with("QUERY_TABLE", table)
                    .with("GET_SORTED", "X");
            int largest = Math.clamp(Integer.highestOneBit(CELL_BUDGET / columns.size()), FIRST_PAGE, LARGEST_PAGE);
            for (int done = 0; ; ) {
                int size = Math.clamp(done, FIRST_PAGE, largest);
                Call page = reader.with("ROWSKIPS", done).with("ROWCOUNT", size);
                int rows = Threads.map(
                                columns, THREADS, column -> pool.with(connection -> count(connection, page, column)))
                        .getFirst();
                done += rows;
                if (rows < size) {
                    return done;
                }
            }
        }
    }

    private static int count(RfcConnection connection, Call page, DictionaryField column) {
        AtomicInteger rows = new AtomicInteger();
        connection.call(page.with("FIELDS", List.of(Map.of("FIELDNAME", column.name())))
                .only("FIELDS")
                .streaming("DATA", (_, _, _, count) -> rows.addAndGet(count)));
        return rows.get();
    }
}
