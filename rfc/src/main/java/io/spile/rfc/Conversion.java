package io.spile.rfc;

import io.spile.rfc.value.DecimalFloat;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a caller passes into a type's Java form, or refuses it. SAP would cut and round without a word. Errors
 * don't quote text, since a parameter may be a password.
 */
final class Conversion {
    private static final int MAX_NUMBER_TEXT = 100;

    private Conversion() {}

    static Object convert(AbapType type, String name, @Nullable Object value) {
        if (value == null) {
            throw new IllegalArgumentException(name + " is null, which ABAP doesn't have; leave it out instead");
        }
        return switch (type) {
            case ScalarType scalar -> scalar(scalar, name, value);
            case StructureType structure -> structure(structure, name, value);
            case TableType table -> table(table, name, value);
        };
    }

    private static List<Object> table(TableType type, String name, Object value) {
        if (!(value instanceof List<?> rows)) {
            throw mismatch(type, name, value);
        }
        List<Object> converted = new ArrayList<>(rows.size());
        for (Object row : rows) {
            converted.add(convert(type.row(), name + "[" + (converted.size() + 1) + "]", row));
        }
        return Collections.unmodifiableList(converted);
    }

    private static Structure structure(StructureType type, String name, Object value) {
        Map<?, ?> given = switch (value) {
            case Structure structure -> structure.toMap();
            case Map<?, ?> map -> map;
            default -> throw mismatch(type, name, value);
        };
        Object[] values = new Object[type.fields().size()];
        given.forEach((key, component) -> {
            String fieldName = String.valueOf(key).toUpperCase(Locale.ROOT);
            int index = type.indexOf(fieldName);
            if (index < 0) {
                throw new IllegalArgumentException(name + " has no field " + fieldName + "; " + type + " has "
                        + type.fields().stream().map(Field::name).collect(Collectors.joining(", ")));
            }
            if (values[index] != null) {
                throw new IllegalArgumentException(name + "-" + fieldName + " is given twice");
            }
            values[index] = convert(type.fields().get(index).type(), name + "-" + fieldName, component);
        });
        Arrays.setAll(
                values,
                i -> values[i] != null ? values[i] : type.fields().get(i).type().initial());
        return type.valueOf(values);
    }

    private static Object scalar(ScalarType type, String name, Object value) {
        return switch (type.kind()) {
            case CHAR -> chars(type, name, as(String.class, type, name, value));
            case STRING -> string(name, as(String.class, type, name, value));
            case NUMC, DATE, TIME -> digits(type, name, value);
            case RAW -> raw(type, name, as(byte[].class, type, name, value));
            case XSTRING -> as(byte[].class, type, name, value);
            case INT1 -> Integer.valueOf((int) integer(type, name, value, 0, 255));
            case INT2 -> Integer.valueOf((int) integer(type, name, value, Short.MIN_VALUE, Short.MAX_VALUE));
            case INT4 -> Integer.valueOf((int) integer(type, name, value, Integer.MIN_VALUE, Integer.MAX_VALUE));
            case INT8 -> Long.valueOf(integer(type, name, value, Long.MIN_VALUE, Long.MAX_VALUE));
            case FLOAT -> Double.valueOf(floating(type, name, value));
            case PACKED -> packed(type, name, number(name, value));
            case DECFLOAT16, DECFLOAT34 -> {
                BigDecimal number = number(name, value);
                yield DecimalFloat.ofBytes(type.length()).fit(number).orElseThrow(() -> unfit(type, name, number));
            }
            case UTCLONG ->
                value instanceof Instant instant ? UtcLong.of(instant) : as(UtcLong.class, type, name, value);
        };
    }

    private static String chars(ScalarType type, String name, String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        if (end > type.length()) {
            throw unfit(type, name, end + " characters");
        }
        return text.substring(0, end);
    }

    private static String string(String name, String text) {
        if (text.codePoints().anyMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE)) {
            throw new IllegalArgumentException(name + " holds a NUL or half a surrogate pair, which RFC can't carry");
        }
        return text;
    }

    private static String digits(ScalarType type, String name, Object value) {
        boolean isNumc = type.kind() == ScalarType.Kind.NUMC;
        String text = switch (value) {
            case String given -> given;
            case Number number when isNumc -> Long.toString(integer(type, name, number, 0, Long.MAX_VALUE));
            case LocalDate date
            when type.equals(ScalarType.DATE) -> date.toString().replace("-", "");
            case LocalTime time
            when type.equals(ScalarType.TIME) ->
                DateTimeFormatter.ISO_LOCAL_TIME.format(time).replace(":", "");
            default -> throw mismatch(type, name, value);
        };
        // SAP itself sends such fields blank, and what it sent must be able to go back.
        if (text.isBlank()) {
            return (text.length() == type.length() ? " " : "0").repeat(type.length());
        }
        boolean fits = isNumc ? text.length() <= type.length() : text.length() == type.length();
        if (!fits || !text.chars().allMatch(c -> c >= '0' && c <= '9')) {
            String form = isNumc ? "up to " + type.length() + " digits" : type.length() == 8 ? "YYYYMMDD" : "HHMMSS";
            throw new IllegalArgumentException(name + " is " + type + " and takes " + form);
        }
        return "0".repeat(type.length() - text.length()) + text;
    }

    private static byte[] raw(ScalarType type, String name, byte[] bytes) {
        if (bytes.length > type.length()) {
            throw unfit(type, name, bytes.length + " bytes");
        }
        return Arrays.copyOf(bytes, type.length());
    }

    private static long integer(ScalarType type, String name, Object value, long least, long most) {
        BigDecimal number = number(name, value);
        if (number.compareTo(BigDecimal.valueOf(least)) < 0
                || number.compareTo(BigDecimal.valueOf(most)) > 0
                || number.stripTrailingZeros().scale() > 0) {
            throw unfit(type, name, number);
        }
        return number.longValue();
    }

    private static double floating(ScalarType type, String name, Object value) {
        double number =
                value instanceof Double given ? given : number(name, value).doubleValue();
        if (!Double.isFinite(number)) {
            throw unfit(type, name, value);
        }
        return number;
    }

    private static BigDecimal packed(ScalarType type, String name, BigDecimal number) {
        BigDecimal least = number.stripTrailingZeros();
        // An even number of declared digits leaves a nibble free, and ABAP does use it.
        int wholeDigits = type.byteLength() * 2 - 1 - type.decimals();
        if (least.signum() != 0
                && (least.scale() > type.decimals() || (long) least.precision() - least.scale() > wholeDigits)) {
            throw unfit(type, name, number);
        }
        return least.setScale(type.decimals(), RoundingMode.UNNECESSARY);
    }

    static BigDecimal number(String name, Object value) {
        if (value instanceof BigDecimal number) {
            return number;
        }
        String text = value instanceof Number || value instanceof String
                ? value.toString().strip()
                : "";
        try {
            return new BigDecimal(text.length() <= MAX_NUMBER_TEXT ? text : "");
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(name + " must be a number, written as in -1234.56", e);
        }
    }

    private static <T> T as(Class<T> form, ScalarType type, String name, Object value) {
        if (!form.isInstance(value)) {
            throw mismatch(type, name, value);
        }
        return form.cast(value);
    }

    private static IllegalArgumentException mismatch(AbapType type, String name, Object value) {
        String given = switch (value) {
            case Map<?, ?> map -> "structure";
            case List<?> list -> "list";
            case String text -> "text";
            case Number number -> "number";
            case byte[] bytes -> "bytes";
            case LocalDate date -> "date";
            case LocalTime time -> "time";
            default -> value.getClass().getSimpleName();
        };
        return new IllegalArgumentException(name + " is " + type + " and takes no " + given);
    }

    private static IllegalArgumentException unfit(ScalarType type, String name, Object what) {
        return new IllegalArgumentException(name + " is " + type + " and can't hold " + what);
    }
}
