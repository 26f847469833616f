package io.spile.cli;

import io.spile.cli.output.Format;
import io.spile.cli.script.CommandException;
import io.spile.cli.script.CommandRunner;
import io.spile.cli.script.OrderlyStop;
import io.spile.cli.script.Script;
import io.spile.cli.shell.Shell;
import io.spile.jdbc.SpileConnection;
import io.spile.spi.Home;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code spile} without a subcommand: runs SQL, or opens the shell. */
@Command(
        name = "spile",
        description = "SQL over SAP. With neither -c nor -f it is a shell, or runs a script from standard input.",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        sortSynopsis = false,
        versionProvider = SqlCommand.Version.class)
final class SqlCommand implements Callable<Integer> {
    private final Streams streams;

    @Option(names = "--demo", description = "Start a private demo system, and ignore stored secrets.")
    boolean demo;

    @Option(names = "-c", paramLabel = "SQL", description = "Run these statements.")
    @Nullable
    String sql;

    @Option(names = "-f", paramLabel = "FILE", description = "Run the statements in this file.")
    @Nullable
    String file;

    @Option(names = "--format", paramLabel = "FORMAT", description = "box (the default), csv, json, jsonl or arrow.")
    Format format = Format.BOX;

    @Parameters(arity = "0..1", paramLabel = "DATABASE", description = "A DuckDB file. The default is in memory.")
    String database = "";

    SqlCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws SQLException, IOException, CommandException {
        if (sql != null && file != null) {
            streams.err().println("Error: Give -c or -f, not both");
            return ExitCode.USAGE;
        }
        try (SpileConnection connection = Connections.open(database, demo)) {
            if (sql == null && file == null && Shell.hasUser()) {
                new Shell(connection, Home.folder().resolve("history"), streams.err())
                        .run(format, streams.out(), greeting());
            } else {
                runScript(new CommandRunner(connection, format, streams.out(), streams.err(), OptionalInt::empty));
            }
        }
        return ExitCode.OK;
    }

    private void runScript(CommandRunner session) throws IOException, CommandException {
        Script script = new Script(session);
        try (OrderlyStop _ = new OrderlyStop(session)) {
            if (sql != null) {
                script.runText(sql);
            } else if (file != null) {
                script.runFile(file);
            } else {
                script.runStream(streams.in(), "standard input");
            }
            session.refuseUnsavedWork();
        }
    }

    private String greeting() {
        return Version.text() + ". End statements with a semicolon. Type .help for help, and Ctrl-D to leave."
                + (demo ? "\nA demo system is running. Try: FROM sap_read_table('SFLIGHT') LIMIT 5;" : "");
    }

    static final class Version implements IVersionProvider {
        static String text() {
            return "Spile "
                    + Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(not packaged)");
        }

        @Override
        public String[] getVersion() {
            return new String[] {text()};
        }
    }
}
