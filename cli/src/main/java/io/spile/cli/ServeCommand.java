package io.spile.cli;

import static io.spile.cli.Subcommand.flag;
import static io.spile.cli.Subcommand.option;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.spile.cli.script.CommandException;
import io.spile.cli.shell.Shell;
import io.spile.load.destination.sql.DuckDbFile;
import io.spile.server.Limits;
import io.spile.server.Server;
import io.spile.server.auth.Tls;
import io.spile.server.auth.Users;
import io.spile.server.auth.Verifier;
import io.spile.spi.Home;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.ParseException;

/** {@code spile serve}: serves a database to PostgreSQL's clients, and keeps it fresh. */
final class ServeCommand {
    private static final int USUAL_PORT = 5433;
    private static final int MAX_PORT = 0xFFFF;
    /** Without {@code --every}, how often what could not be described is tried again. */
    private static final Duration RETRY = Duration.ofMinutes(1);

    private static final Option DEMO =
            flag("demo", "Use a private demo system, and let demo log on with the password demo.");
    private static final Option HOST =
            option("host", "ADDRESS", "127.0.0.1 by default. Any other than loopback needs TLS.");
    private static final Option PORT = option("port", "PORT", "5433 by default; 0 means any free one.");
    private static final Option INIT =
            option("init", "FILE.sql", "Run this first. What it creates or attaches by name is published.");
    private static final Option RUN = option("run", "PIPELINE.toml", "Load this pipeline, and serve its DuckDB file.");
    private static final Option EVERY = option("every", "15m", "With --run: load again and again.");
    private static final Option CERTIFICATE =
            option("tls-cert", "FILE.pem", "The server's certificate, with its chain.");
    private static final Option KEY = option("tls-key", "FILE.pem", "Its private key.");
    private static final Option CONNECTIONS = option("max-connections", "100", "How many clients may be connected.");
    private static final Option QUERY_TIME = option("query-timeout", "10m", "How long a query may take.");
    private static final Option IDLE_TIME = option("idle-timeout", "1h", "How long a client may be silent.");
    private static final Option MEMORY =
            option("memory-limit", "2GB", "DuckDB's memory, for all queries and loads together.");
    private static final Option ADD_USER =
            option("add-user", "NAME", "Store a user, whose password is read from standard input, and exit.");
    private static final Option REMOVE_USER = option("remove-user", "NAME", "Remove a user, and exit.");

    static final Subcommand COMMAND = new Subcommand(
            "serve",
            "Serves tables and views to BI tools over PostgreSQL's protocol, until it is stopped.",
            List.of(
                    DEMO,
                    HOST,
                    PORT,
                    INIT,
                    RUN,
                    EVERY,
                    CERTIFICATE,
                    KEY,
                    CONNECTIONS,
                    QUERY_TIME,
                    IDLE_TIME,
                    MEMORY,
                    ADD_USER,
                    REMOVE_USER),
            "[DATABASE]",
            "DATABASE is a DuckDB file. The default is that of --run, or else in memory.\n",
            (arguments, streams) -> new ServeCommand(arguments, streams).run());

    private final Arguments arguments;
    private final Streams streams;
    private final boolean isDemo;
    private final Users users;

    private ServeCommand(Arguments arguments, Streams streams) {
        this.arguments = arguments;
        this.streams = streams;
        this.isDemo = arguments.has(DEMO);
        this.users = new Users(Home.folder(), isDemo ? Map.of("demo", Verifier.of("demo")) : Map.of());
    }

    private int run() throws ParseException, IOException, SQLException, CommandException {
        if (arguments.has(ADD_USER) || arguments.has(REMOVE_USER)) {
            changeUser();
        } else if (arguments.has(EVERY) && !arguments.has(RUN)) {
            throw new ParseException("--every goes with --run");
        } else {
            serve(arguments.text(RUN).map(file -> new ServedPipeline(Path.of(file), isDemo, streams.err())));
        }
        return Main.OK;
    }

    private void changeUser() throws ParseException, IOException {
        if (arguments.options().size() > 1 || arguments.operand().isPresent()) {
            throw new ParseException(
                    "--add-user and --remove-user go with nothing else. The password is read from standard input");
        }
        Optional<String> added = arguments.text(ADD_USER);
        if (added.isPresent()) {
            users.add(added.get(), password());
        } else {
            users.remove(arguments.text(REMOVE_USER).orElseThrow());
        }
    }

    private String password() throws IOException {
        if (Shell.hasUser()) {
            Console console = Objects.requireNonNull(System.console());
            return String.valueOf(Objects.requireNonNullElse(console.readPassword("Password: "), new char[0]));
        }
        String line = new BufferedReader(new InputStreamReader(streams.in(), UTF_8.newDecoder())).readLine();
        return Objects.requireNonNullElse(line, "").replaceFirst("^\uFEFF", "");
    }

    private void serve(Optional<ServedPipeline> pipeline)
            throws ParseException, IOException, SQLException, CommandException {
        Optional<Duration> every = arguments.duration(EVERY);
        Optional<String> init = arguments.text(INIT);
        Optional<DuckDbFile> replica = pipeline.flatMap(ServedPipeline::replica);
        InetSocketAddress address =
                new InetSocketAddress(arguments.text(HOST).orElse("127.0.0.1"), within(PORT, USUAL_PORT, 0, MAX_PORT));
        Limits limits = new Limits(
                within(CONNECTIONS, Limits.USUAL.connections(), 1, MAX_PORT),
                arguments.duration(QUERY_TIME).orElse(Limits.USUAL.queryTime()),
                arguments.duration(IDLE_TIME).orElse(Limits.USUAL.idleTime()));
        Optional<Tls> tls = tls();
        try (Schedule schedule = new Schedule(every.orElse(RETRY));
                ServedDatabase database = new ServedDatabase(
                        file(replica), isDemo, arguments.text(MEMORY).orElse("2GB"), streams);
                Server server =
                        new Server(new Server.Options(address, tls, users, limits, database, streams.err()::println));
                ServedScript script = new ServedScript(database, streams.err())) {
            // The script may make views of tables that only a load brings.
            BooleanSupplier loadOnce =
                    () -> pipeline.filter(each -> each.loadIfFirst(database)).isPresent();
            if (init.isPresent()
                    && replica.isPresent()
                    && !database.hasTablesIn(replica.get().dataset())) {
                pipeline.orElseThrow().load(database);
            }
            if (schedule.isStopped()) {
                return;
            }
            if (init.isPresent()) {
                script.run(init.get(), loadOnce);
            }
            database.refresh();
            server.start();
            streams.print("ready on " + address.getHostString() + ":" + server.port() + "\n");
            keepFresh(database, script, loadOnce.getAsBoolean());
            while (schedule.awaitNext()) {
                pipeline.filter(_ -> every.isPresent()).ifPresent(each -> each.load(database));
                keepFresh(database, script, every.isPresent());
            }
        }
    }

    private void keepFresh(ServedDatabase database, ServedScript script, boolean hasLoaded) {
        try {
            if ((hasLoaded || script.isWaiting() || !database.publication.isComplete())
                    && !Thread.currentThread().isInterrupted()) {
                script.retry();
                database.refresh();
            }
        } catch (SQLException | IOException e) {
            Main.fail(e, streams.err());
        }
    }

    private String file(Optional<DuckDbFile> replica) throws ParseException, IOException {
        Optional<String> named = arguments.operand();
        if (replica.isEmpty()) {
            if (named.isPresent() && !Files.exists(Path.of(named.get())) && !arguments.has(INIT)) {
                throw new IOException("There is no database " + named.get());
            }
            return named.orElse("");
        }
        Path loaded = replica.get().file();
        if (named.isPresent()
                && !Path.of(named.get()).toAbsolutePath().normalize().equals(loaded)) {
            throw new ParseException("The pipeline loads " + loaded
                    + ", which is then the database. Leave out the other, or ATTACH it in --init");
        }
        Files.createDirectories(Objects.requireNonNull(loaded.getParent()));
        return loaded.toString();
    }

    private Optional<Tls> tls() throws ParseException {
        Optional<String> key = arguments.text(KEY);
        if (arguments.has(CERTIFICATE) != key.isPresent()) {
            throw new ParseException("--tls-cert and --tls-key go together");
        }
        return arguments.text(CERTIFICATE).map(chain -> new Tls(Path.of(chain), Path.of(key.orElseThrow())));
    }

    private int within(Option option, int otherwise, int least, int most) throws ParseException {
        int number = arguments.number(option, otherwise);
        if (number < least || number > most) {
            throw new ParseException(Subcommand.spelling(option) + " takes a number from " + least + " to " + most);
        }
        return number;
    }
}
