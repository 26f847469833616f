package io.spile.connectors.hana;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Checks SQL that a user wrote, so that it only reads and cannot reach out of the parentheses that it is put in.
 * Comments are dropped, which leaves HANA nothing to read in another way. The read-only transaction is a second fence.
 */
public final class ReadingSql {
    private static final Pattern TOKEN = Pattern.compile(
            "(?<blank>\\s+|--[^\\r\\n]*|/\\*.*?\\*/)|'[^']*'|\"[^\"]*\"|[\\p{L}\\p{N}_#$]+|/\\*|.", Pattern.DOTALL);

    private ReadingSql() {}

    /** @param what the argument's name, for the message */
    public static String query(String what, String sql) {
        String checked = expression(what, sql);
        if (!checked.matches("(?is)[\\s(]*(SELECT|WITH)\\b.*")) {
            throw new IllegalArgumentException(what + " can only read, so it must be a SELECT");
        }
        return checked;
    }

    public static String expression(String what, String sql) {
        StringBuilder clean = new StringBuilder();
        int depth = 0;
        String previous = "";
        for (Matcher token = TOKEN.matcher(sql); token.find(); ) {
            if (token.group("blank") != null) {
                clean.append(' ');
                continue;
            }
            String word = token.group().toUpperCase(Locale.ROOT);
            depth += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
            String fault = depth < 0 ? "closes a parenthesis that it did not open" : fault(previous, word);
            if (!fault.isEmpty()) {
                throw new IllegalArgumentException(what + " " + fault);
            }
            clean.append(word.equals(";") ? " " : token.group());
            previous = word;
        }
        if (depth > 0) {
            throw new IllegalArgumentException(what + " leaves a parenthesis open");
        }
        return clean.toString().strip();
    }

    private static String fault(String previous, String word) {
        if (previous.equals(";")) {
            return "must be one statement";
        }
        return switch (word) {
            case "'", "\"", "/*" -> "leaves a " + word + " open";
            case "?" -> "has a parameter, which nothing would fill";
            case "INTO", "NEXTVAL", "\"NEXTVAL\"" -> "can only read, so it cannot have " + word;
            case "UPDATE", "SHARE" -> previous.equals("FOR") ? "can only read, so it cannot lock rows" : "";
            default -> "";
        };
    }
}
