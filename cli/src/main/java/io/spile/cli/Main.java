package io.spile.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spile.cli.output.Output;
import io.spile.cli.script.CommandException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.ExitCode;

/** The program. Every failure ends as one message on standard error, and a status that is not zero. */
public final class Main {
    /** What a shell reports for a program that a closed pipe has killed. */
    private static final int CLOSED_PIPE = 141;

    private Main() {}

    public static void main(String[] arguments) {
        // What the program writes is read by SAP, DuckDB and scripts, which all want ASCII digits.
        Locale.setDefault(Locale.Category.FORMAT, Locale.ROOT);
        EarlyCollection.startIfAsked();
        // Not System.out, which hides a full disk, and whose encoding follows the locale.
        System.exit(run(
                new Streams(
                        System.in,
                        new FileOutputStream(FileDescriptor.out),
                        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8)),
                arguments));
    }

    static int run(Streams streams, String... arguments) {
        try {
            Optional<SqlCommand> usual = UsualArguments.parse(streams, arguments);
            return usual.isPresent() ? usual.get().call() : AnyArguments.execute(streams, arguments);
        } catch (SQLException | IOException | CommandException | RuntimeException | LinkageError failure) {
            return fail(failure, streams.err());
        } catch (OutOfMemoryError e) {
            streams.err().println("Error: Java is out of memory. Give it more, as with JAVA_OPTS=-Xmx2g");
            return ExitCode.SOFTWARE;
        }
    }

    static int fail(Throwable failure, PrintStream err) {
        if (failure instanceof Output.Failure output && output.isClosedPipe()) {
            return CLOSED_PIPE;
        }
        err.println("Error: " + Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
        return ExitCode.SOFTWARE;
    }
}
