package io.spile.spi.scan;

import java.util.regex.Pattern;

/**
 * SAP cuts text between the halves of a surrogate pair, such as an emoji. UTF-8 cannot spell a half, and {@code
 * getBytes} would make a question mark of it.
 */
public final class HalfPairs {
    private static final Pattern HALF = Pattern.compile("\\p{Cs}");

    private HalfPairs() {}

    public static boolean areIn(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return HALF.matcher(text).find(i);
            }
        }
        return false;
    }

    /** With U+FFFD for each half. Not for a key, where two values must not become one. */
    public static String replaced(String text) {
        return areIn(text) ? HALF.matcher(text).replaceAll("\uFFFD") : text;
    }
}
