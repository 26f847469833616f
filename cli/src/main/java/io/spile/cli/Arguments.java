package io.spile.cli;

import io.spile.load.config.ConfigValue;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;

/** What a subcommand was given. Messages repeat no stray word: those are mostly SQL that lacks its quotes, and may be a password. */
record Arguments(CommandLine line) {
    static Arguments parse(Subcommand command, List<String> words) throws ParseException {
        for (int at = 0; at < words.size(); at++) {
            String word = words.get(at);
            // The parser would take DuckDB's -csv for -c sv.
            if (word.matches("-[a-z]{2,}")
                    && !command.allOptions().hasOption(word)
                    && (at == 0 || !command.takesValue(words.get(at - 1)))) {
                throw unknown(word);
            }
        }
        CommandLine line;
        try {
            line = DefaultParser.builder()
                    .setAllowPartialMatching(false)
                    .setStripLeadingAndTrailingQuotes(false)
                    .get()
                    .parse(command.allOptions(), words.toArray(new String[0]));
        } catch (UnrecognizedOptionException e) {
            throw unknown(e.getOption());
        } catch (MissingArgumentException e) {
            throw new ParseException("Write it as " + Subcommand.spelling(e.getOption()) + " "
                    + e.getOption().getArgName());
        }
        if (line.getArgList().size() > (command.operand().isEmpty() ? 0 : 1)) {
            throw new ParseException("There are too many arguments. SQL goes after -c, in quotes");
        }
        return new Arguments(line);
    }

    List<Option> options() {
        return List.of(line.getOptions());
    }

    Optional<String> operand() {
        return line.getArgList().stream().findFirst();
    }

    boolean has(Option option) {
        return line.hasOption(option);
    }

    Optional<String> text(Option option) throws ParseException {
        if (line.getOptionCount(option) > 1) {
            throw new ParseException("Give " + Subcommand.spelling(option) + " only once");
        }
        return Optional.ofNullable(line.getOptionValue(option));
    }

    /** The option may be repeated. */
    List<String> texts(Option option) {
        return Stream.ofNullable(line.getOptionValues(option))
                .flatMap(Arrays::stream)
                .toList();
    }

    /** The option may be repeated, and may have commas between its values. */
    List<String> list(Option option) {
        return texts(option).stream()
                .flatMap(values -> Stream.of(values.split(",")))
                .toList();
    }

    int number(Option option, int otherwise) throws ParseException {
        try {
            return text(option).map(Integer::valueOf).orElse(otherwise);
        } catch (NumberFormatException e) {
            throw new ParseException(Subcommand.spelling(option) + " takes a whole number");
        }
    }

    Optional<Duration> duration(Option option) throws ParseException {
        try {
            Optional<Duration> time = text(option).map(ConfigValue::duration);
            if (time.filter(Duration::isZero).isPresent()) {
                throw new ParseException(Subcommand.spelling(option) + " needs a time of at least 1s");
            }
            return time;
        } catch (IllegalArgumentException e) {
            throw new ParseException(Subcommand.spelling(option) + " " + e.getMessage());
        }
    }

    <E extends Enum<E>> E choice(Option option, E otherwise) throws ParseException {
        String given = text(option).orElse(otherwise.name());
        List<E> all = List.of(otherwise.getDeclaringClass().getEnumConstants());
        return all.stream()
                .filter(each -> each.name().equalsIgnoreCase(given))
                .findFirst()
                .orElseThrow(() -> new ParseException(Subcommand.spelling(option) + " is one of "
                        + all.stream().map(Enum::name).toList() + " in any letter case, not '" + given + "'"));
    }

    /** Other programs take a password straight after a letter, as in {@code -psecret}. */
    private static ParseException unknown(String option) {
        return new ParseException(
                option.matches("-(box|csv|json|line|markdown)")
                        ? "There is no option " + option + ". Write --format " + option.substring(1)
                        : "There is no option "
                                + option.replaceFirst("(?s)[=\\s].*", "")
                                        .replaceFirst("^(?!-(?:no)?header$)(-[^-]).+", "$1..."));
    }
}
