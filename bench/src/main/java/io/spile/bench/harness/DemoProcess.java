package io.spile.bench.harness;

import io.spile.rfc.Call;
import io.spile.rfc.Destination;
import io.spile.rfc.RfcConnection;
import io.spile.rfc.RfcSystem;
import io.spile.rfc.Structure;
import io.spile.rfc.Timeouts;
import io.spile.rfc.WireConnector;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** {@code spile demo}, in a process of its own. */
public final class DemoProcess implements AutoCloseable {
    private static final int FIRST_PORT = 3300;

    private final String sysnr;
    private final Process process;
    private final String gateway;

    /** What the system has had to do. */
    public record Load(long calls, long rowsRead, long bytesSent) {}

    public DemoProcess(String... options) throws IOException {
        sysnr = String.valueOf(freeSysnr());
        List<String> command = new ArrayList<>(List.of(Processes.SPILE, "demo", "--sysnr", sysnr));
        command.addAll(List.of(options));
        process = Processes.builder(command).start();
        String ready = process.inputReader().readLine();
        if (ready == null) {
            throw new IOException("The demo system did not start");
        }
        gateway = ready.substring(ready.indexOf("http://"));
    }

    public static int freeSysnr() {
        return IntStream.range(50, 100)
                .filter(number -> isFree(FIRST_PORT + number))
                .findFirst()
                .orElseThrow();
    }

    private static boolean isFree(int port) {
        try (ServerSocket _ = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    public static Map<String, String> logon(String sysnr) {
        return Map.of("ashost", "127.0.0.1", "sysnr", sysnr, "client", "001", "user", "DEVELOPER", "passwd", "demo");
    }

    public static RfcSystem system(String sysnr) {
        return new RfcSystem(Destination.of(logon(sysnr)), new WireConnector(), Timeouts.DEFAULT);
    }

    /** The origin of its OData services. */
    public String gateway() {
        return gateway;
    }

    public String sysnr() {
        return sysnr;
    }

    /** Spile, with a secret for this system. */
    public Contender spile(String... jvmOptions) throws IOException {
        return spileFor(sysnr, jvmOptions);
    }

    public static Contender spileFor(String sysnr, String... jvmOptions) throws IOException {
        Contender spile = Contender.java(SqlJob.class, List.of(jvmOptions));
        spile.run(logon(sysnr).entrySet().stream()
                .map(field -> field.getKey() + " '" + field.getValue() + "'")
                .collect(Collectors.joining(", ", "CREATE SECRET (TYPE sap_rfc, ", ")")));
        return spile;
    }

    /** The load since this was last asked. */
    public Load takeLoad() {
        try (RfcConnection connection = system(sysnr).connect()) {
            Call statistics = Call.of(connection.describe("Z_DEMO_STATS"));
            Structure load = connection.call(statistics);
            connection.call(statistics.with("RESET", "X"));
            return new Load(load.longInteger("CALLS"), load.longInteger("ROWS_READ"), load.longInteger("BYTES_SENT"));
        }
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
