package io.spile.gateway;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.regex.Pattern;

/** Sesam's way of putting a type into a JSON string: a tilde, a tag, the value. */
final class Transit {
    /** Text that only begins like a tag, such as {@code ~foo} or {@code ~rabatt}, is left as it is. */
    private static final Pattern TAGGED = Pattern.compile(
            "~(t\\d{4}-\\d\\d-\\d\\d(T[\\d:.]+Z)?|[fd][+-]?[\\d.]+([eE][+-]?\\d+)?|u[\\p{XDigit}-]{36}|r[A-Za-z][A-Za-z0-9+.-]*:.*|[:~].*)",
            Pattern.DOTALL);

    private Transit() {}

    /** For the values that JSON has no type of its own for, and text. */
    static String encode(Object value) {
        return switch (value) {
            case String text -> text.startsWith("~") ? "~" + text : text;
            case BigDecimal number -> "~f" + number.toPlainString();
            case LocalDate day -> "~t" + day;
            case LocalDateTime moment -> "~t" + DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment) + "Z";
            case byte[] bytes -> "~b" + Base64.getEncoder().encodeToString(bytes);
            default -> PythonText.of(value);
        };
    }

    /** Text in an answer that is not typed: as it is, unless it would be taken for transit when it is written back. */
    static String escapedIfTagged(String text) {
        return isTagged(text) ? "~" + text : text;
    }

    /** The value without its tag: the column says what type it is to have. */
    static String untagged(String text) {
        if (!isTagged(text)) {
            return text;
        }
        return text.substring(text.startsWith("~~") ? 1 : 2);
    }

    private static boolean isTagged(String text) {
        return text.startsWith("~") && TAGGED.matcher(text).matches();
    }
}
