package io.spile.connectors.bw.query;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** BW's technical names. */
public final class Names {
    private Names() {}

    /** A name as BW stores it, from one as users type it. */
    public static String technical(String typed) {
        return typed.strip().toUpperCase(Locale.ROOT);
    }

    public static <E extends Enum<E>> E choice(String parameter, Class<E> type, String typed) {
        return Enum.valueOf(type, choice(parameter, names(type), typed));
    }

    public static String choice(String parameter, List<String> allowed, String typed) {
        String name = technical(typed);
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
    public static LocalDate day(String parameter, String typed) {
        try {
            return LocalDate.parse(typed.strip().replace("-", ""), DateTimeFormatter.BASIC_ISO_DATE);
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(parameter + " is a day such as '20261231', not '" + typed + "'", e);
        }
    }

    public static String sapDay(String parameter, String typed) {
        return day(parameter, typed).format(DateTimeFormatter.BASIC_ISO_DATE);
    }
}
