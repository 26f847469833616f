package io.spile.connectors.odp;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the parameter {@code filters}. It is declared as ANY, because a STRUCT type would demand every field. */
final class FilterArgument {
    private static final String SHAPE =
            "filters is a list of structs, such as [{'FIELDNAME': 'CARRID', 'OP': 'EQ', 'LOW': 'LH'}]";

    private FilterArgument() {}

    static List<Filter> of(Object argument) {
        if (!(argument instanceof List<?> rows)) {
            throw new IllegalArgumentException(SHAPE);
        }
        return rows.stream().map(FilterArgument::filter).toList();
    }

    private static Filter filter(@Nullable Object row) {
        if (!(row instanceof Map<?, ?> struct)) {
            throw new IllegalArgumentException(SHAPE);
        }
        Map<String, String> values = new HashMap<>();
        struct.forEach((name, value) -> {
            String key = String.valueOf(name).toUpperCase(Locale.ROOT);
            if (!Filter.KEYS.contains(key)) {
                throw new IllegalArgumentException(
                        "A filter has " + String.join(", ", Filter.KEYS) + ", and no " + name);
            }
            if (value != null && values.put(key, stored(key, value)) != null) {
                throw new IllegalArgumentException("A filter has " + key + " twice");
            }
        });
        return Filter.of(values);
    }

    private static String stored(String key, Object value) {
        return switch (value) {
            case String text -> text;
            case Long number -> number.toString();
            case BigDecimal number -> number.toPlainString();
            case LocalDate date -> date.format(DateTimeFormatter.BASIC_ISO_DATE);
            default -> throw new IllegalArgumentException("Give a filter's " + key + " as text, the way SAP stores it");
        };
    }
}
