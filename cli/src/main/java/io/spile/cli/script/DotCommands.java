package io.spile.cli.script;

import io.spile.cli.output.Format;
import io.spile.cli.output.Output;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Locale;

/** Carries out a {@link DotCommand}. Its errors don't quote the line, which may be a stray piece of a password. */
final class DotCommands {
    private static final int MAX_READ_DEPTH = 16;

    private final CommandRunner session;
    private final Preferences preferences;
    private final Help help;
    private final PrintStream messages;
    private int readDepth;

    DotCommands(CommandRunner session, Preferences preferences, Help help, PrintStream messages) {
        this.session = session;
        this.preferences = preferences;
        this.help = help;
        this.messages = messages;
    }

    void run(String line) throws CommandException, Output.Failure {
        String[] parts = line.replaceFirst(";$", "").strip().split("\\s+", 2);
        String argument = parts.length > 1 ? parts[1].replaceFirst("^(['\"])(.*)\\1$", "$2") : "";
        DotCommand command = Arrays.stream(DotCommand.values())
                .filter(each -> each.word().equalsIgnoreCase(parts[0]))
                .findFirst()
                .orElseThrow(() -> new CommandException("There is no such dot command; .help lists them"));
        switch (command) {
            case HELP -> messages.print(argument.isEmpty() ? help.overview() : help.about(argument));
            case MODE -> preferences.format = Format.valueOf(checked(command, argument, "box|csv|json|jsonl|arrow"));
            case MAXROWS -> preferences.maxRows = Integer.parseInt(checked(command, argument, "[1-9][0-9]{0,5}"));
            case TIMER ->
                preferences.timer = checked(command, argument, "on|off").equals("ON");
            case READ -> read(argument);
            case TABLES -> session.run(new Command("SHOW TABLES", 1));
            case QUIT, EXIT -> preferences.quit = true;
        }
    }

    private void read(String file) throws CommandException, Output.Failure {
        checked(DotCommand.READ, file, ".+");
        if (readDepth == MAX_READ_DEPTH) {
            throw new CommandException("Scripts may read each other only " + MAX_READ_DEPTH + " deep");
        }
        readDepth++;
        try {
            new Script(session).runFile(file);
        } finally {
            readDepth--;
        }
    }

    /** Gives the argument in upper case. */
    private static String checked(DotCommand command, String argument, String pattern) throws CommandException {
        if (!argument.toLowerCase(Locale.ROOT).matches(pattern)) {
            throw new CommandException("Write it as " + command.usage() + ". " + command.description());
        }
        return argument.toUpperCase(Locale.ROOT);
    }
}
