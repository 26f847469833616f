package io.spile.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.UnmatchedArgumentException;

/** The whole command line: the list of subcommands, help, and what is said about a mistake. */
final class AnyArguments {
    /** Two slips from a shorter name lead to other words, such as "dev" from "demo". */
    private static final int LONG_NAME = 6;

    private AnyArguments() {}

    static int execute(Streams streams, String... arguments) {
        return new CommandLine(new SqlCommand(streams))
                .addSubcommand(new DemoCommand(streams))
                .addSubcommand(new DoctorCommand(streams))
                .addSubcommand(new RunCommand(streams))
                .addSubcommand(new GatewayCommand(streams))
                .addSubcommand(new ServePythonCommand(streams))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(streams.out(), true, UTF_8))
                .setErr(new PrintWriter(streams.err(), true, UTF_8))
                .setExecutionStrategy(AnyArguments::run)
                .setParameterExceptionHandler((failure, _) -> misuse(failure, streams.err()))
                .setExecutionExceptionHandler((failure, _, _) -> Main.fail(failure, streams.err()))
                .execute(arguments);
    }

    /** picocli would take what stands before a subcommand, and then pass over it. */
    private static int run(ParseResult line) {
        Integer helped = CommandLine.executeHelpRequest(line);
        if (helped != null) {
            return helped;
        }
        if (line.hasSubcommand()) {
            CommandSpec subcommand = line.subcommand().commandSpec();
            for (ArgSpec argument : line.matchedArgs()) {
                String name = argument instanceof OptionSpec option ? option.longestName() : "A database";
                // Only --demo is an option of both, and "spile --demo run" must not log on to a real system.
                OptionSpec same = subcommand.findOption(name);
                if (same == null) {
                    throw new ParameterException(
                            subcommand.commandLine(), name + " does not go with " + subcommand.qualifiedName());
                }
                same.setValue(argument.getValue());
            }
        }
        if (!line.hasSubcommand()) {
            refuseMistypedSubcommand(line);
        }
        return new RunLast().execute(line);
    }

    private static void refuseMistypedSubcommand(ParseResult line) {
        String database = line.matchedPositionalValue(0, "");
        if (!database.matches("[\\w-]+") || Files.exists(Path.of(database))) {
            return;
        }
        List<String> commands = new ArrayList<>(line.commandSpec().subcommands().keySet());
        commands.addAll(List.of("--help", "--version"));
        for (String command : commands) {
            String name = command.replaceFirst("^--", "");
            if (isWithinSlips(name.length() < LONG_NAME ? 1 : 2, database.toLowerCase(Locale.ROOT), name)) {
                throw new ParameterException(
                        line.commandSpec().commandLine(),
                        "There is no command " + database + ". Did you mean " + command
                                + "? For a new database of that name, write ./" + database);
            }
        }
    }

    /** A slip is a letter that is missing, added or wrong, or two neighbours that are swapped. */
    private static boolean isWithinSlips(int slips, String typed, String name) {
        int same = Arrays.mismatch(typed.toCharArray(), name.toCharArray());
        if (same < 0) {
            return true;
        }
        String rest = typed.substring(same);
        String due = name.substring(same);
        if (slips == 0 || rest.isEmpty() || due.isEmpty()) {
            return rest.length() + due.length() <= slips;
        }
        return isWithinSlips(slips - 1, rest.substring(1), due)
                || isWithinSlips(slips - 1, rest, due.substring(1))
                || isWithinSlips(slips - 1, rest.substring(1), due.substring(1))
                || (due.length() > 1
                        && rest.startsWith("" + due.charAt(1) + due.charAt(0))
                        && isWithinSlips(slips - 1, rest.substring(2), due.substring(2)));
    }

    /** Stray words are not repeated: they are mostly SQL that lacks its quotes, and may be a password. */
    private static int misuse(ParameterException failure, PrintStream err) {
        String message = failure.getMessage();
        if (failure instanceof UnmatchedArgumentException unmatched) {
            message = unmatched.isUnknownOption()
                    ? "There is no option "
                            + unmatched.getUnmatched().getFirst().replaceFirst("(?s)[=\\s].*", "")
                    : "There are too many arguments. SQL goes after -c, in quotes";
        }
        err.println("Error: " + message);
        err.println("See " + failure.getCommandLine().getCommandSpec().qualifiedName() + " --help");
        return ExitCode.USAGE;
    }
}
