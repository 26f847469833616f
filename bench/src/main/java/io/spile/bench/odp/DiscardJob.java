package io.spile.bench.odp;

import io.spile.bench.harness.DemoProcess;
import io.spile.bench.harness.Job;
import io.spile.connectors.odp.OdpModule;
import io.spile.connectors.odp.OdpOptions;
import io.spile.rfc.Call;
import io.spile.rfc.RfcConnection;
import io.spile.rfc.RfcSystem;
import io.spile.spi.scan.Threads;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The calls of a full load. The packages are thrown away, still compressed. */
public record DiscardJob(RfcSystem system) implements Job {
    /** @param arguments the demo system's number. An order is a number of threads, and the answer one of packages */
    public static void main(String[] arguments) throws Exception {
        Job.serve(new DiscardJob(DemoProcess.system(arguments[0])));
    }

    @Override
    public long run(String order) {
        int lanes = Integer.parseInt(order);
        try (RfcConnection connection = system.connect()) {
            BigDecimal pointer = connection
                    .call(call(connection, OdpModule.ODP_OPEN)
                            .with("I_SUBSCRIBER_TYPE", "SPILE")
                            .with("I_SUBSCRIBER_NAME", "SPILE")
                            .with("I_SUBSCRIBER_PROCESS", "BENCH")
                            .with("I_CONTEXT", "ABAP_CDS")
                            .with("I_ODPNAME", "ZNARROW$E")
                            .with("I_EXTRACTION_MODE", "F")
                            .with("I_MAXPACKAGESIZE", OdpOptions.DEFAULT_PACKAGE_BYTES))
                    .decimal("E_POINTER");
            List<Integer> firsts = IntStream.rangeClosed(1, lanes).boxed().toList();
            long packages = Threads.map(firsts, lanes, first -> fetch(pointer, first, lanes)).stream()
                    .mapToLong(Long::longValue)
                    .sum();
            connection.call(call(connection, OdpModule.ODP_CLOSE).with("I_POINTER", pointer));
            return packages;
        }
    }

    private long fetch(BigDecimal pointer, int first, int stride) {
        try (RfcConnection connection = system.connect()) {
            Call fetch = call(connection, OdpModule.ODP_FETCH_XML)
                    .with("I_POINTER", pointer)
                    .with("IT_SUPPORTED_XML_FORMATS", List.of(Map.of("XML_FORMAT", "ODQ_G")));
            long packages = 0;
            while (!connection
                    .call(fetch.with("I_PACKAGE", Long.toString(first + packages * stride)))
                    .flag("E_NO_MORE_DATA")) {
                packages++;
            }
            return packages;
        }
    }

    private Call call(RfcConnection connection, OdpModule module) {
        return Call.of(system.describe(connection, module.sapName()));
    }
}
