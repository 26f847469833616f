package io.spile.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spile.cli.output.Output;
import io.spile.connectors.hana.HanaLogon;
import io.spile.connectors.hana.HanaSystem;
import io.spile.demo.hana.HanaStandIn;
import io.spile.gateway.Gateway;
import io.spile.gateway.GatewaySettings;
import io.spile.jdbc.NativeLibrary;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jline.utils.Signals;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code spile gateway}. Its settings are in the environment, where a password is not on show. */
@Command(
        name = "gateway",
        description = {
            "Serves SAP HANA to Sesam over HTTP, until it is stopped.",
            "Set HANA_IP, HANA_PORT, HANA_USER, HANA_PASS, and HANA_DRIVER to the path of SAP's ngdbc.jar. To listen"
                    + " beyond 127.0.0.1, set GATEWAY_HOST and GATEWAY_TOKEN."
        },
        sortOptions = false,
        sortSynopsis = false)
final class GatewayCommand implements Callable<Integer> {
    private final Streams streams;

    @Option(names = "--demo", description = "Serve a private stand-in for HANA, with the table DEMO.ORDERS.")
    private boolean demo;

    @Option(names = "--port", paramLabel = "PORT", description = "5001 by default; 0 means any free one.")
    private int port = 5001;

    @Mixin
    final HelpOption help = new HelpOption();

    GatewayCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        Map<String, String> environment = System.getenv();
        GatewaySettings settings = new GatewaySettings(environment);
        if (demo) {
            NativeLibrary.load();
            try (HanaStandIn standIn = HanaStandIn.start()) {
                serve(settings, new HanaSystem(new HanaLogon(standIn.logon()), Map.of()));
            }
        } else {
            serve(settings, new HanaSystem(GatewaySettings.logon(environment), environment));
        }
        return ExitCode.OK;
    }

    private void serve(GatewaySettings settings, HanaSystem hana) throws IOException, InterruptedException {
        // Not a shutdown hook, after which the status would say that the process was killed.
        CountDownLatch stop = new CountDownLatch(1);
        Signals.register("TERM", stop::countDown);
        Signals.register("INT", stop::countDown);
        try (Gateway gateway = Gateway.start(settings, port, hana, streams.err()::println)) {
            new Output(streams.out()).write(("ready on http://" + gateway.address() + "\n").getBytes(UTF_8));
            stop.await();
        }
    }
}
