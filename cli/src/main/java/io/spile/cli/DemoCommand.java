package io.spile.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spile.cli.output.Output;
import io.spile.demo.DemoOptions;
import io.spile.demo.DemoSystem;
import io.spile.demo.Generation;
import io.spile.demo.gateway.HttpGateway;
import io.spile.jdbc.NativeLibrary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code spile demo}: a demo system for other processes to log on to. */
@Command(
        name = "demo",
        description = "Runs a stand-in for an SAP system on 127.0.0.1, until it is stopped.",
        sortOptions = false,
        sortSynopsis = false)
final class DemoCommand implements Callable<Integer> {
    private static final int FIRST_HTTP_PORT = 8000;

    private final Streams streams;

    @Option(names = "--sysnr", paramLabel = "NN", description = "The instance number; RFC is on port 3300 + NN.")
    private int sysnr;

    @Option(
            names = "--http-port",
            paramLabel = "PORT",
            description = "For OData; by default 8000 + NN, or any if that is taken.")
    private @Nullable Integer httpPort;

    @Option(names = "--generation", paramLabel = "AGE", description = "classic, early or current (the default).")
    private Generation generation = Generation.CURRENT;

    @Option(names = "--tables", paramLabel = "DIR", description = "A folder of your own tables, a JSON file each.")
    private @Nullable Path tables;

    @Option(names = "--latency", paramLabel = "MS", description = "How long each call waits before it runs.")
    private int latencyMillis;

    @Option(names = "--password", paramLabel = "P", description = "The password of DEVELOPER, in place of demo.")
    private @Nullable String password;

    @Option(names = "--block-odp", description = "Rejects ODP over RFC, as a system with SAP's patch does.")
    private boolean blockOdp;

    @Mixin
    final HelpOption help = new HelpOption();

    DemoCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        // Or it would be ready on a processor where no request can succeed.
        NativeLibrary.load();
        DemoSystem system = DemoSystem.start(options());
        if (blockOdp) {
            system.blockOdpOverRfc();
        }
        String gateway = gateway(system).url();
        CountDownLatch stopped = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            system.close();
            stopped.countDown();
        }));
        String ready = String.format(
                Locale.ROOT,
                "ready on 127.0.0.1:%d (ASHOST '127.0.0.1', SYSNR '%02d', CLIENT '001', USER 'DEVELOPER'), OData at %s%n",
                system.port(),
                sysnr,
                gateway);
        new Output(streams.out()).write(ready.getBytes(UTF_8));
        stopped.await();
        return ExitCode.OK;
    }

    private HttpGateway gateway(DemoSystem system) {
        if (httpPort != null) {
            return system.gateway(httpPort);
        }
        try {
            return system.gateway(FIRST_HTTP_PORT + sysnr);
        } catch (UncheckedIOException taken) {
            return system.gateway();
        }
    }

    private DemoOptions options() {
        DemoOptions options = DemoOptions.defaults()
                .withSysnr(sysnr)
                .withGeneration(generation)
                .withLatency(Duration.ofMillis(latencyMillis));
        if (tables != null) {
            options = options.withTables(tables);
        }
        return password == null ? options : options.withPassword(password);
    }
}
