package io.spile.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spile.cli.output.Output;
import io.spile.jdbc.SpileConnection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code spile doctor}: prints what {@code spile_doctor()} finds. */
@Command(
        name = "doctor",
        description = "Checks route, logon, release, readers and rights, and says what to ask the Basis team for.",
        sortOptions = false,
        sortSynopsis = false)
final class DoctorCommand implements Callable<Integer> {
    private final Streams streams;

    @Option(names = "--demo", description = "Check a private demo system.")
    private boolean demo;

    @Option(names = "--secret", paramLabel = "NAME", description = "The stored secret, if there are several.")
    private @Nullable String secret;

    @Option(names = "--table", paramLabel = "NAME", split = ",", description = "Also check the right to these tables.")
    private List<String> tables = new ArrayList<>();

    @Option(names = "--report", paramLabel = "FILE", description = "Write a report that names no host, user or system.")
    private @Nullable Path report;

    @Mixin
    final HelpOption help = new HelpOption();

    DoctorCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws SQLException, IOException {
        Diagnosis diagnosis;
        try (SpileConnection connection = Connections.open("", demo)) {
            diagnosis = Diagnosis.of(connection, secret, tables);
        }
        new Output(streams.out()).write(diagnosis.forUser().getBytes(UTF_8));
        if (report != null) {
            try {
                Files.writeString(report, diagnosis.forStrangers(SqlCommand.Version.text()));
            } catch (IOException e) {
                throw new IOException("Cannot write the report to " + report + ". Check its folder and your rights", e);
            }
            streams.err().println("The report is in " + report);
        }
        return diagnosis.hasFailed() ? ExitCode.SOFTWARE : ExitCode.OK;
    }
}
