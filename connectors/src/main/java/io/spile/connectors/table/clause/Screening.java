package io.spile.connectors.table.clause;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * SAP's guard against SQL injection in a clause. It searches the raw text of each line, literals included, and notes
 * each hit in the security audit log. Its two known editions have the same interface, so Spile keeps to the rules of both.
 *
 * <p>The early one objects to a keyword after a blank, even as the start of a longer word, and counts the parentheses
 * in literals with the others. The current one objects to a keyword before a blank or a parenthesis, even as the end of a
 * longer word. Both object to braces and bars.
 */
public final class Screening {
    private static final String KEYWORD = "(?:SELECT|UPDATE|MODIFY|INSERT|DELETE|JOIN|LEFT|RIGHT|EXISTS)";
    private static final int ANY_CASE = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;

    static final Pattern SUSPECT = Pattern.compile(" " + KEYWORD + "|" + KEYWORD + "[ (]|[{}|]", ANY_CASE);

    private static final Pattern LITERAL_OR_BLANK_BEFORE_KEYWORD =
            Pattern.compile("'[^']*+'|`[^`]*+`|(?<blank> )(?=" + KEYWORD + ")", ANY_CASE);

    private Screening() {}

    /** The same clause, with a new line for each name such as UPDATED_AT, so that no blank stands before it. */
    public static List<String> arranged(List<String> lines) {
        List<String> arranged = new ArrayList<>();
        for (String line : lines) {
            int start = 0;
            for (Matcher next = LITERAL_OR_BLANK_BEFORE_KEYWORD.matcher(line); next.find(); ) {
                if (next.group("blank") != null) {
                    arranged.add(line.substring(start, next.start()));
                    start = next.end();
                }
            }
            arranged.add(line.substring(start));
        }
        return arranged;
    }

    /** What either edition would object to, in words for an error. */
    public static Optional<String> objection(List<String> lines) {
        if (String.join("", lines).chars().map(Screening::nesting).sum() != 0) {
            return Optional.of("an unpaired parenthesis in a value");
        }
        // SAP pads each line with blanks.
        return lines.stream()
                .flatMap(line -> SUSPECT.matcher(line + " ").results())
                .map(MatchResult::group)
                .map(suspect -> "\"" + suspect + "\"")
                .findFirst();
    }

    static int nesting(int character) {
        return character == '(' ? 1 : character == ')' ? -1 : 0;
    }
}
