package io.spile.sql.bw;

import io.spile.sources.bw.query.Names;
import io.spile.sources.scan.Column;
import io.spile.sources.scan.ColumnType.Simple;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Shorthand for the many results and choices of the BW functions. */
final class Shapes {
    private Shapes() {}

    /** From names, each with {@code :TYPE} unless it is VARCHAR. */
    static List<Column> columns(String names, Column... more) {
        return Stream.concat(
                        Arrays.stream(names.split(" "))
                                .map(each -> each.split(":"))
                                .map(parts -> new Column(
                                        parts[0], parts.length == 1 ? Simple.VARCHAR : Simple.valueOf(parts[1]))),
                        Arrays.stream(more))
                .toList();
    }

    static <E extends Enum<E>> E choice(String parameter, Class<E> type, String typed) {
        return Enum.valueOf(type, choice(parameter, names(type), typed));
    }

    static String choice(String parameter, List<String> allowed, String typed) {
        String name = Names.technical(typed);
        if (!allowed.contains(name)) {
            throw new IllegalArgumentException(
                    parameter + " is one of '" + String.join("', '", allowed) + "', not '" + typed + "'");
        }
        return name;
    }

    private static List<String> names(Class<? extends Enum<?>> type) {
        return Arrays.stream(type.getEnumConstants()).map(Enum::name).toList();
    }

    /** A day as users write it, with hyphens or without. */
    static LocalDate day(String parameter, String typed) {
        try {
            return LocalDate.parse(typed.strip().replace("-", ""), DateTimeFormatter.BASIC_ISO_DATE);
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(parameter + " is a day such as '20261231', not '" + typed + "'", e);
        }
    }

    static String sapDay(String parameter, String typed) {
        return day(parameter, typed).format(DateTimeFormatter.BASIC_ISO_DATE);
    }
}
