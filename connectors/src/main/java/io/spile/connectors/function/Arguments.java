package io.spile.connectors.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spile.rfc.AbapType;
import io.spile.rfc.Call;
import io.spile.rfc.Field;
import io.spile.rfc.FunctionDescription;
import io.spile.rfc.Parameter;
import io.spile.rfc.ScalarType;
import io.spile.rfc.StructureType;
import io.spile.rfc.TableType;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.GregorianCalendar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes a call from values of the classes that {@link io.spile.spi.scan.ColumnType} names, with a {@code Map} for a
 * structure. A null is left out, so that the module's default or the initial value applies.
 *
 * <p>Each method throws {@link IllegalArgumentException} for a name that is unknown or a value that would be cut.
 */
public final class Arguments {
    private static final Pattern ISO_DATE = Pattern.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}");
    private static final Pattern ISO_TIME = Pattern.compile("[0-9]{2}:[0-9]{2}:[0-9]{2}");
    private static final ScalarType FLAG = ScalarType.chars(1);

    private Arguments() {}

    /** @param values by parameter name, in any letter case */
    public static Call named(FunctionDescription function, Map<?, ?> values) {
        Call call = Call.of(function);
        for (Map.Entry<?, ?> entry : values.entrySet()) {
            call = with(call, function.input(String.valueOf(entry.getKey())), entry.getValue());
        }
        return call;
    }

    /** @param values for the first inputs, in the order in which the system lists them */
    public static Call positional(FunctionDescription function, List<?> values) {
        List<Parameter> inputs = function.parameters().stream()
                .filter(parameter -> parameter.direction().isInput())
                .toList();
        if (values.size() > inputs.size()) {
            throw new IllegalArgumentException("Too many arguments for %s, whose inputs are %s"
                    .formatted(
                            function.name(),
                            inputs.stream().map(Parameter::name).toList()));
        }
        Call call = Call.of(function);
        for (int i = 0; i < values.size(); i++) {
            call = with(call, inputs.get(i), values.get(i));
        }
        return call;
    }

    private static Call with(Call call, Parameter parameter, @Nullable Object value) {
        if (value == null) {
            return call;
        }
        String name = call.function().name() + " parameter " + parameter.name();
        if (call.inputs().has(parameter.name())) {
            throw new IllegalArgumentException(name + " is given twice");
        }
        return call.with(parameter.name(), adapt(parameter.type(), name, value));
    }

    /** What does not suit its type is passed on as it is, for {@link Call#with} to refuse. */
    private static Object adapt(AbapType type, String name, @Nullable Object value) {
        if (value == null) {
            return type.initial();
        }
        return switch (type) {
            case ScalarType scalar -> scalar(scalar, name, value);
            case StructureType structure ->
                value instanceof Map<?, ?> fields ? structure(structure, name, fields) : value;
            case TableType table -> value instanceof List<?> rows ? table(table, name, rows) : value;
        };
    }

    private static Map<String, Object> structure(StructureType type, String name, Map<?, ?> fields) {
        Map<String, Object> adapted = new LinkedHashMap<>();
        fields.forEach((key, value) -> {
            String given = String.valueOf(key);
            Field field = type.field(given.toUpperCase(Locale.ROOT)).orElse(null);
            // A name that is unknown is refused whatever its value.
            adapted.put(given, field == null ? "" : adapt(field.type(), name + "-" + field.name(), value));
        });
        return adapted;
    }

    private static List<Object> table(TableType type, String name, List<?> rows) {
        List<Object> adapted = new ArrayList<>(rows.size());
        for (Object row : rows) {
            adapted.add(adapt(type.row(), name + "[" + (adapted.size() + 1) + "]", row));
        }
        return adapted;
    }

    private static Object scalar(ScalarType type, String name, Object value) {
        return switch (value) {
            case String text -> text(type, name, text);
            case Boolean flag when type.equals(FLAG) -> flag ? "X" : "";
            case Duration time when type.equals(ScalarType.TIME) -> time(name, time);
            case LocalDateTime stamp when type.equals(ScalarType.UTCLONG) -> instant(name, stamp);
            default -> value;
        };
    }

    private static Object text(ScalarType type, String name, String text) {
        return switch (type.kind()) {
            case DATE -> ISO_DATE.matcher(text).matches() ? existing(name, text, ValueMapping::date) : text;
            case TIME -> ISO_TIME.matcher(text).matches() ? existing(name, text, ValueMapping::time) : text;
            case RAW, XSTRING -> text.getBytes(UTF_8);
            case UTCLONG -> instant(name, timestamp(name, text));
            default -> text;
        };
    }

    /** SAP would store 31 February. Bare digits pass unchecked, so that what it has stored can be sent back. */
    private static String existing(String name, String iso, Consumer<String> parser) {
        String digits = iso.replaceAll("[-:]", "");
        try {
            parser.accept(digits);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(name + " can't be " + iso + ", which does not exist", e);
        }
        return digits;
    }

    private static String time(String name, Duration time) {
        if (time.toNanosPart() != 0) {
            throw new IllegalArgumentException(name + " is TIME and can't hold a fraction of a second");
        }
        return String.format(Locale.ROOT, "%02d%02d%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart());
    }

    private static LocalDateTime timestamp(String name, String text) {
        try {
            return LocalDateTime.parse(text.replace(' ', 'T'));
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    name + " is UTCLONG and takes a TIMESTAMP in UTC, or text like 2026-01-31 23:59:59.1234567", e);
        }
    }

    /** Before 1582-10-15 SAP counts in the Julian calendar. So does this class of the JDK, unlike java.time. */
    private static Instant instant(String name, LocalDateTime stamp) {
        GregorianCalendar calendar = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC));
        calendar.setLenient(false);
        calendar.clear();
        calendar.set(stamp.getYear(), stamp.getMonthValue() - 1, stamp.getDayOfMonth());
        try {
            return calendar.toInstant().plusNanos(stamp.toLocalTime().toNanoOfDay());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(name + " is UTCLONG, whose calendar has no " + stamp.toLocalDate(), e);
        }
    }
}
