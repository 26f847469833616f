package io.spile.bench.table;

import io.spile.bench.harness.DemoProcess;
import io.spile.bench.harness.Job;
import io.spile.connectors.table.ReadOptions;
import io.spile.connectors.table.TableSource;
import io.spile.rfc.Call;
import io.spile.rfc.Destination;
import io.spile.rfc.Parameter;
import io.spile.rfc.RfcConnection;
import io.spile.rfc.RfcSystem;
import io.spile.rfc.RowSink;
import io.spile.rfc.Structure;
import io.spile.rfc.SystemAttributes;
import io.spile.rfc.TextSink;
import io.spile.rfc.Timeouts;
import io.spile.spi.scan.Batch;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.ScanReader;
import io.spile.spi.scan.ScanRequest;
import io.spile.spi.scan.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Spile's own calls, with the rows thrown away as they arrive. The first run of a table records those calls. */
public final class LimitJob {
    private record Recording(List<Call> calls, long rows) {}

    private LimitJob() {}

    /** @param arguments the demo system's number. An order is a table's name */
    public static void main(String[] arguments) throws Exception {
        RfcSystem system = DemoProcess.system(arguments[0]);
        Map<String, Recording> recordings = new HashMap<>();
        Job.serve(table -> {
            Recording recording = recordings.computeIfAbsent(table, _ -> record(system, table));
            try (RfcConnection connection = system.connect()) {
                recording.calls().forEach(connection::call);
            }
            return recording.rows();
        });
    }

    private static Recording record(RfcSystem system, String table) {
        List<Call> calls = new ArrayList<>();
        Destination destination = system.destination();
        RfcSystem recorded =
                new RfcSystem(destination, (_, _) -> new Recorder(system.connect(), calls), Timeouts.DEFAULT);
        // A first read fills the cache of interfaces, as Spile's warm-up does.
        count(TableSource.open(recorded, "SCARR", ReadOptions.DEFAULT));
        calls.clear();
        return new Recording(calls, count(TableSource.open(recorded, table, ReadOptions.DEFAULT)));
    }

    private static long count(Source source) {
        List<Integer> all = IntStream.range(0, source.columns().size()).boxed().toList();
        long rows = 0;
        try (ScanReader reader = new ScanReader(source.scan(new ScanRequest(all, Predicate.ALWAYS)))) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                rows += batch.rowCount();
            }
        }
        return rows;
    }

    private static Call discarding(Call call) {
        Call quiet = call;
        for (Parameter output : call.outputs()) {
            quiet = switch (call.sink(output.name()).orElse(null)) {
                case RowSink _ -> quiet.streaming(output.name(), (_, _, _, _) -> {});
                case TextSink _ -> quiet.streamingText(output.name(), (_, _, _) -> {});
                case null, default -> quiet;
            };
        }
        return quiet;
    }

    private record Recorder(RfcConnection connection, List<Call> calls) implements RfcConnection {
        @Override
        public Structure call(Call call) {
            calls.add(discarding(call));
            return connection.call(call);
        }

        @Override
        public boolean isOpen() {
            return connection.isOpen();
        }

        @Override
        public SystemAttributes attributes() {
            return connection.attributes();
        }

        @Override
        public void close() {
            connection.close();
        }
    }
}
