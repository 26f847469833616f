package io.spile.sql.script;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Spots credentials in SQL. It reads the plain text and not the tokens, since a statement that is misspelt, unfinished
 * or commented out gives a password away just as well.
 */
public final class Redaction {
    private static final String KEY = "(?:passwd|password|passphrase|_pass|pwd|token|mysapsso2|x509cert|saprouter"
            + "|client_secret|access_key|encryption_key)";
    /** The key's own closing quote, and then what SET, a named argument or a struct puts between key and value. */
    private static final String BEFORE_VALUE = "(?:\"|'(?=\\s*+:))?+\\s*+(?:(?::=?|=>?|TO\\b)\\s*+)?E?";

    /** SECRET after its verb or a comment, or before its options; and SAP's word for a password, with any value. */
    private static final String SECRET =
            "(?:\\b(?:create|replace|persistent|temp|temporary)\\s|\\*/|\\n)\\h*+secret\\b(?!\\s*+(?::?=|'))"
                    + "|\\bsecret\\s*+(?:[\\w\"]++\\s*+)?\\(|\\bpasswd\\b|[(,]\\s*+(?:password|passphrase|client_secret)\\s++(?!from\\b|as\\b)[^\\s,)]";

    /** DuckDB takes a bare word as the value of a setting or a named argument. */
    private static final String BARE_VALUE = "\\bset\\s++(?:\\w++\\s++)?\"?\\w{0,64}" + KEY + "\"?\\s*+(?::?=|TO\\b)|"
            + KEY + "\"?\\s*+(?::=|=>)\\s*+[a-z]";

    private static final Pattern COMMENT = Pattern.compile("--.*+|/\\*(?s:.*?)(?:\\*/|\\z)");

    private static final Pattern SIGNS = Pattern.compile(
            SECRET + "|" + BARE_VALUE + "|password\\s*+=|" + KEY + "(?:=|" + BEFORE_VALUE
                    + "['\"$‘“])|://[^/\\s:@]*+:[^/\\s@]++@",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern VALUES = Pattern.compile(
            KEY + "(?:" + BEFORE_VALUE + "(?:'((?:[^']++|'')++)|\"([^\"]++))|\\s*+=\\s*+([^\\s']++))"
                    + "|://[^/\\s:@]++:([^/\\s@]++)@",
            Pattern.CASE_INSENSITIVE);
    private static final String NOT_WITHIN_A_WORD = "(?!(?<=\\w)\\w)";
    private static final Pattern QUOTED_SQL = Pattern.compile(" at or near .*|\\s*\\nLINE \\d+:.*", Pattern.DOTALL);

    private Redaction() {}

    /** Whether the text may hold a credential, so that it must stay out of histories and logs. */
    public static boolean mayBeIn(String sql) {
        return SIGNS.matcher(sql).find()
                || SIGNS.matcher(COMMENT.matcher(sql).replaceAll(" ")).find();
    }

    /** A message of DuckDB's about such a statement, without the parts that quote it. */
    public static String withhold(String message, String sql) {
        String safe = QUOTED_SQL.matcher(message).replaceFirst("");
        for (Matcher value = VALUES.matcher(sql); value.find(); ) {
            for (int group = 1; group <= value.groupCount(); group++) {
                String text = value.group(group);
                if (text != null) {
                    safe = mask(mask(safe, text), text.replace("''", "'"));
                }
            }
        }
        return safe + " (the statement is not shown, as it may hold a credential)";
    }

    /** Stars in the middle of a word of DuckDB's would spell out a short password. */
    private static String mask(String message, String value) {
        return message.replaceAll(NOT_WITHIN_A_WORD + Pattern.quote(value) + NOT_WITHIN_A_WORD, "***");
    }
}
