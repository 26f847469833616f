package io.spile.demo.reader;

import java.util.List;
import java.util.regex.Pattern;

/**
 * The reworks' guards against SQL injection. They search the raw text, and so also refuse harmless names and values:
 * the early one UPDATED_AT, 'ALL RIGHTS' and ':-)', the current one LAST_UPDATE and 'Left door'.
 */
final class Screening {
    private static final String KEYWORD = "(SELECT|UPDATE|MODIFY|INSERT|DELETE|JOIN|LEFT|RIGHT|EXISTS)";
    private static final Pattern EARLY = Pattern.compile(" " + KEYWORD + "|[{}|]", Pattern.CASE_INSENSITIVE);
    private static final Pattern CURRENT = Pattern.compile(KEYWORD + "[ (]|[{}|]", Pattern.CASE_INSENSITIVE);

    private Screening() {}

    /** Words are sought line by line, and a line is padded with blanks. Parentheses are counted over all lines. */
    static boolean suspects(Edition edition, List<String> lines) {
        String clause = String.join("", lines);
        return switch (edition) {
            case EARLY -> anyLineHas(EARLY, lines) || isUnbalanced(clause);
            case CURRENT -> anyLineHas(CURRENT, lines) || isUnbalanced(clause.replaceAll("'[^']*+'?", ""));
            default -> false;
        };
    }

    private static boolean anyLineHas(Pattern suspect, List<String> lines) {
        return lines.stream().anyMatch(line -> suspect.matcher(line + " ").find());
    }

    private static boolean isUnbalanced(String text) {
        return text.replace("(", "").length() != text.replace(")", "").length();
    }
}
