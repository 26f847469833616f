package io.spile.cli.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spile.cli.EmbeddedServer;
import io.spile.demo.DemoSystem;
import io.spile.demo.database.Row;
import io.spile.load.run.Pipeline;
import io.spile.load.run.Report;
import io.spile.load.run.Runner;
import io.spile.load.run.TableResult;
import io.spile.testing.FaultProxy;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.CopyOnWriteArrayList;

/** Someone whose only way to SAP is the proxy. After an error they read the message, and try the same again. */
final class User implements AutoCloseable {
    private static final int MAX_ERRORS = 10;
    private static final int TIMEOUT_SECONDS = 10;
    private static final int FETCH_SIZE = 20;
    private static final int BUSINESS_DAYS = 30;

    /** For trials that need none, as a slow machine can reach a short one too. */
    private static final int NO_TIMEOUT_SECONDS = 3600;

    private final DemoSystem system;
    private final FaultProxy proxy;
    private final FaultPlan plan;
    private final Path folder;
    private final Logon logon;
    private final Connection connection;
    private final List<String> errors = new CopyOnWriteArrayList<>();
    private volatile Statement running;

    private interface Attempt {
        /** Gives the error's message, if there is one. */
        Optional<String> run() throws SQLException;
    }

    User(DemoSystem system, Scenario.Wire wire, FaultProxy proxy, FaultPlan plan, Path folder) throws SQLException {
        this.system = system;
        this.proxy = proxy;
        this.plan = plan;
        this.folder = folder;
        this.logon = new Logon(system, wire, proxy, plan.waitsForTimeout() ? TIMEOUT_SECONDS : NO_TIMEOUT_SECONDS);
        // An OData delta keeps its token only in a file.
        String database =
                wire == Scenario.Wire.HTTP ? folder.resolve("user.duckdb").toString() : "";
        // In a shared home, a new system that got an earlier one's port would meet that one's position.
        this.connection = DriverManager.getConnection("jdbc:spile:%s;jdbc_stream_results=%s;spile_home=%s"
                .formatted(database, plan.streamsResults(), folder.resolve("home")));
        query(logon.asSql());
    }

    /** The rows of the attempt that succeeded. Those that came before an error must be the first of these. */
    List<String> query(String sql) throws SQLException {
        return query(connection, sql);
    }

    /** Publishes a live view of this, and reads that as a client of the server. */
    List<String> queryServed(String view) throws SQLException, IOException {
        try (EmbeddedServer server = new EmbeddedServer(folder)) {
            query(server.operator(), logon.asSql());
            query(server.operator(), "CREATE VIEW live AS " + view);
            insist(server::publish);
            try (Connection client = server.client()) {
                // Rows then arrive before an error does.
                client.setAutoCommit(!plan.streamsResults());
                return query(client, "SELECT * FROM live");
            }
        }
    }

    private List<String> query(Connection on, String sql) throws SQLException {
        List<List<String>> attempts = new ArrayList<>();
        insist(() -> {
            attempts.add(new ArrayList<>());
            try {
                read(on, sql, attempts.getLast());
                return Optional.empty();
            } catch (SQLException e) {
                if (!on.getAutoCommit()) {
                    on.rollback();
                }
                return Optional.of(e.getMessage());
            }
        });
        List<String> rows = attempts.getLast();
        assertThat(attempts)
                .as("the rows before an error")
                .allMatch(some -> some.equals(rows.subList(0, Math.min(some.size(), rows.size()))));
        return rows;
    }

    private void read(Connection on, String sql, List<String> rows) throws SQLException {
        try (Statement statement = on.createStatement()) {
            statement.setFetchSize(on.getAutoCommit() ? 0 : FETCH_SIZE);
            running = statement;
            if (statement.execute(sql)) {
                for (ResultSet result = statement.getResultSet(); result.next(); ) {
                    rows.add(text(result));
                }
            }
        }
    }

    private static String text(ResultSet row) throws SQLException {
        StringJoiner values = new StringJoiner("|");
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
            values.add(row.getString(column));
        }
        return values.toString();
    }

    /** Runs a pipeline with this source, and gives the rows of the table that it loads. */
    List<String> load(String source, String table) throws IOException, SQLException {
        run("duckdb", source, runner -> runner.load(Set.of()));
        query("ATTACH '" + folder.resolve("faults.duckdb") + "' (READ_ONLY)");
        List<String> rows =
                query("SELECT COLUMNS(lambda c: c !~ '_.*|odq_(tsn|unitno|recordno)|erzet') FROM faults.raw." + table
                        + " ORDER BY ALL");
        query("DETACH faults");
        return rows;
    }

    /** Loads Iceberg, and gives what a comparison with SAP then finds. */
    List<String> loadIceberg(String source) throws IOException, SQLException {
        run("iceberg", source, runner -> runner.load(Set.of()));
        List<TableResult> compared = run("iceberg", source, runner -> runner.verify());
        assertThat(compared).extracting(TableResult::word).containsOnly("equal");
        return compared.stream()
                .map(result -> result.table() + " " + result.rows())
                .toList();
    }

    private interface Command {
        List<TableResult> on(Runner runner) throws SQLException;
    }

    private List<TableResult> run(String destination, String source, Command command) throws IOException, SQLException {
        Path file = Files.writeString(folder.resolve("faults.toml"), """
                dataset = "raw"
                destination.type = "%s"
                checkpoint_rows = 20
                settings = { erpl_rfc_fetch_size = 400, spile_rfc_timeout = %d }
                credentials = %s
                [[source]]
                %s""".formatted(
                        destination, logon.timeoutSeconds(), logon.asToml(), source));
        List<TableResult> results = new ArrayList<>();
        insist(() -> {
            try (Pipeline pipeline = Pipeline.read(file, false, Map.of(), _ -> {})) {
                Report quiet = new Report(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
                results.clear();
                results.addAll(command.on(new Runner(pipeline, quiet)));
            }
            return results.stream()
                    .filter(result -> result.status() == TableResult.Status.FAILED)
                    .map(result -> result.details().getFirst())
                    .min(Comparator.comparing(message -> !message.contains("127.0.0.1")));
        });
        return results;
    }

    void letBusinessDaysPass() {
        system.business(BUSINESS_DAYS);
    }

    private void insist(Attempt attempt) throws SQLException {
        for (Optional<String> error = attempt.run(); error.isPresent(); error = attempt.run()) {
            errors.add(error.get());
            if (errors.size() > MAX_ERRORS || (proxy.faults() == 0 && !plan.waitsForTimeout())) {
                throw new AssertionError("No fault explains the last of these errors: " + errors);
            }
            assertThat(error.get())
                    .as("a message that names the system, and none of Java's insides")
                    .containsPattern("127\\.0\\.0\\.1|was cancelled")
                    .doesNotContainPattern("java\\.|Exception|\\bnull\\b|INTERNAL");
            if (plan.isOutage()) {
                proxy.heal();
            }
        }
    }

    /** Updates, deletes and inserts flights, the same ones in every trial. */
    void letOthersChangeFlights() {
        List<Row> flights = system.rows("SFLIGHT");
        int date = 3;
        int seats = 8;
        List<Row> updated = flights.subList(10, 40).stream()
                .map(flight -> flight.with(seats, flight.text(seats).substring(1) + "7"))
                .toList();
        system.update("SFLIGHT", updated.toArray(Row[]::new));
        for (Row moved : flights.subList(50, 53)) {
            system.delete("SFLIGHT", moved);
            system.insert("SFLIGHT", moved.with(date, String.valueOf(Integer.parseInt(moved.text(date)) + 100_000)));
        }
    }

    /** From another thread. */
    void cancel() {
        try {
            running.cancel();
        } catch (SQLException closed) {
            // It has ended by itself.
        }
    }

    List<String> errors() {
        return List.copyOf(errors);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
