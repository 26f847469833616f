package io.spile.connectors.table.clause;

import io.spile.spi.scan.SourceException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The user's own ABAP condition. SAP judges its meaning; here it is made safe to wrap and to join with others. */
public final class UserFilter {
    private static final Pattern TOKEN = Pattern.compile("""
            '(?:[^']++|'')*+' | `(?:[^`]++|``)*+`  # a literal
            | <> | <= | >= | != | [<>=(),]
            | (?!(?:AND|OR|NOT|IN)\\()\\w++\\(     # a function must touch its parenthesis
            | [^\\s'`"<>=!(),]++
            | \\S""", Pattern.COMMENTS | Pattern.CASE_INSENSITIVE);

    private UserFilter() {}

    public static Condition parse(String filter) {
        List<String> tokens = new ArrayList<>();
        int depth = 0;
        for (Matcher matcher = TOKEN.matcher(filter); matcher.find(); ) {
            String token = matcher.group();
            check(token, filter);
            depth += token.endsWith("(") ? 1 : token.equals(")") ? -1 : 0;
            if (depth < 0) {
                // It would escape from our parentheses, and so from the key range of each page.
                throw invalid(filter, "closes a parenthesis that it did not open");
            }
            tokens.add(token.equals("!=") ? "<>" : token);
        }
        if (depth > 0) {
            throw invalid(filter, "leaves a parenthesis open");
        }
        return tokens.isEmpty() ? Condition.TRUE : Condition.enclosed(tokens);
    }

    private static void check(String token, String filter) {
        if (token.equals("'") || token.equals("`")) {
            throw invalid(filter, "leaves a literal open");
        }
        if (token.equals("\"")) {
            throw invalid(filter, "has a double quote, which starts a comment in ABAP. Put values in single quotes");
        }
        if (Condition.startingLine(token).length() > Condition.LINE_LENGTH) {
            throw invalid(filter, "has a value of more than 70 characters, which SAP cannot take. Use SQL's WHERE");
        }
    }

    private static SourceException invalid(String filter, String fault) {
        return new SourceException("The FILTER " + fault + ": " + filter);
    }
}
