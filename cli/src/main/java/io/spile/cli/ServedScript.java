package io.spile.cli;

import io.spile.cli.output.Format;
import io.spile.cli.output.Output;
import io.spile.cli.script.CommandException;
import io.spile.cli.script.CommandRunner;
import io.spile.cli.script.CurrentDatabase;
import io.spile.cli.script.ScriptRunner;
import io.spile.jdbc.SpileConnection;
import io.spile.rfc.CommunicationException;
import io.spile.sql.state.Queries;
import java.io.IOException;
import java.io.PrintStream;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The script of {@code spile serve --init}. What it cannot publish while SAP is down waits, so that the replica is served all the same. */
final class ServedScript implements AutoCloseable {
    private static final String START = "(?is)(?:\\s|--[^\\n]*+|/\\*.*?\\*/)*+";

    private static final Pattern MAY_WAIT =
            Pattern.compile(START + "(ATTACH|COMMENT|CREATE\\s+(OR\\s+REPLACE\\s+)?VIEW)\\b");

    /** After one of these, a statement that waits would mean something else. */
    private static final Pattern CHANGES_NAMES = Pattern.compile(
            START + "(USE|DETACH\\s+(DATABASE\\s+)?IF|DROP\\s+SCHEMA|(RE)?SET\\s+(\\w+\\s+)?(schema|search_path))\\b");

    private static final Pattern DEFINITION = Pattern.compile(START
            + "(?:CREATE|DROP|ALTER)\\s+(?<replaces>OR\\s+REPLACE\\s+)?(?:VIEW|TABLE)\\s+(?:IF\\s+(?:NOT\\s+)?EXISTS\\s+)?"
            + "(?<whole>(?:%1$s\\.)??(?:(?<schema>%1$s)\\.)?(?<name>%1$s))(?!\\.)"
                    .formatted("(?:\"(?:[^\"]|\"\")++\"|[\\p{L}\\w$]++)"));

    private static final Pattern UNKNOWN_NAME = Pattern.compile("(Catalog|Binder) Error");

    private final ServedDatabase database;
    private final CurrentDatabase own;
    private final CommandRunner runner;
    private final Deque<ScriptRunner.Attempt> waiting = new ArrayDeque<>();
    private final Set<String> waitingViews = new HashSet<>();

    ServedScript(ServedDatabase database, PrintStream err) throws SQLException {
        this.database = database;
        this.own = new CurrentDatabase((name, _) -> name.isEmpty() ? database.connect() : refuseOpen(), "", false);
        this.runner = new CommandRunner(own, Format.BOX, err, err, OptionalInt::empty);
    }

    /** @param loadOnce runs the pipeline, unless there is none or it has run, and tells whether it did */
    void run(String file, BooleanSupplier loadOnce) throws SQLException, IOException, CommandException {
        new ScriptRunner(runner, (command, attempt) -> run(command, attempt, loadOnce)).runFile(file);
        if (own.connection().inTransaction()) {
            throw new SQLException(file + " leaves a transaction open. End it with COMMIT");
        }
        String temporary = "SELECT table_name FROM information_schema.tables WHERE table_catalog = 'temp'";
        for (String name : Queries.rows(own.connection(), temporary, row -> row.getString(1))) {
            database.warn(name + " is temporary, and so is not published");
        }
        database.adoptStateOf(own.connection());
        // A wrong password must not be tried again each minute.
        own.connection().serveOthers();
    }

    boolean isWaiting() {
        return !waiting.isEmpty();
    }

    /** In their order, until SAP proves to be still down. One that fails for another reason holds up no other. */
    void retry() throws IOException {
        for (Iterator<ScriptRunner.Attempt> attempts = waiting.iterator(); attempts.hasNext(); ) {
            try {
                attempts.next().run();
                attempts.remove();
            } catch (CommandException failure) {
                database.warn(String.valueOf(failure.getMessage()));
                if (isUnreachable(failure)) {
                    return;
                }
            }
        }
    }

    @Override
    public void close() throws SQLException, CommandException {
        try (own) {
            runner.close();
        }
    }

    private void run(String command, ScriptRunner.Attempt attempt, BooleanSupplier loadOnce)
            throws CommandException, Output.Failure {
        Matcher definition = DEFINITION.matcher(command);
        Optional<String> defined = definition.lookingAt() ? Optional.of(qualifiedName(definition)) : Optional.empty();
        Matcher changesNames = CHANGES_NAMES.matcher(command);
        if (isWaiting() && changesNames.lookingAt()) {
            throw cannotWait("runs " + changesNames.group(1));
        } else if (defined.filter(waitingViews::contains).isPresent()) {
            throw cannotWait("changes " + defined.get() + " again");
        }
        try {
            attempt.run();
        } catch (CommandException failure) {
            boolean lacksTable =
                    UNKNOWN_NAME.matcher(String.valueOf(failure.getMessage())).find();
            if (lacksTable && !isWaiting() && loadOnce.getAsBoolean()) {
                run(command, attempt, loadOnce);
            } else if (MAY_WAIT.matcher(command).lookingAt()
                    && (isUnreachable(failure) || (lacksTable && isWaiting()))) {
                database.warn(failure.getMessage() + "\nThat statement waits until SAP answers");
                waiting.add(attempt);
                defined.ifPresent(waitingViews::add);
                if (defined.isPresent() && definition.group("replaces") != null) {
                    // The last start's view may show what the script now hides.
                    ask("DROP VIEW IF EXISTS " + definition.group("whole"));
                }
            } else {
                throw failure;
            }
        }
    }

    private static CommandException cannotWait(String deed) {
        return new CommandException("The server cannot start while SAP is down, since the script " + deed
                + " after a statement that must wait");
    }

    private String qualifiedName(Matcher definition) throws CommandException {
        String schema = definition.group("schema");
        return ((schema == null ? ask("SELECT current_schema()") : schema) + "." + definition.group("name"))
                .replace("\"", "")
                .toLowerCase(Locale.ROOT);
    }

    private String ask(String sql) throws CommandException {
        try (Statement statement = own.connection().createStatement()) {
            return statement.execute(sql) && statement.getResultSet().next()
                    ? statement.getResultSet().getString(1)
                    : "";
        } catch (SQLException e) {
            throw new CommandException(String.valueOf(e.getMessage()), e);
        }
    }

    private static boolean isUnreachable(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause -> cause instanceof CommunicationException || cause instanceof IOException);
    }

    private static SpileConnection refuseOpen() throws SQLException {
        throw new SQLException("The server has one database. ATTACH others");
    }
}
