package io.spile.jdbc;

import io.spile.duckdb.Token;
import io.spile.sql.script.SqlStatement;
import io.spile.sql.script.TokenEdits;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** JDBC's escapes, such as <code>{d '2026-01-31'}</code>. A struct is in braces too, but has a colon after its first word. */
final class Escapes {
    private static final Map<String, String> LITERALS = Map.of("d", "DATE", "t", "TIME", "ts", "TIMESTAMP");

    /** DuckDB's functions of other names, such as log and dayofweek, do not mean what JDBC's do. */
    private static final Set<String> SAME_FUNCTIONS = Set.of("""
            abs acos ascii asin atan atan2 ceiling char_length character_length concat cos cot \
            dayname dayofmonth dayofyear degrees exp extract floor hour ifnull lcase left log10 ltrim \
            minute mod month monthname now pi power quarter radians repeat replace right round rtrim second sign sin \
            sqrt substring tan ucase year""".split(" "));

    private static final Map<String, String> RENAMED_FUNCTIONS = Map.of(
            "char",
            "chr",
            "curdate",
            "today",
            "current_date",
            "today",
            "current_timestamp",
            "now",
            "database",
            "current_database",
            "log",
            "ln",
            "truncate",
            "trunc");

    private Escapes() {}

    static String translate(SqlStatement statement) throws SQLFeatureNotSupportedException {
        List<Token> tokens = statement.tokens();
        TokenEdits edits = new TokenEdits(statement);
        for (int open = 0; open + 3 < tokens.size(); open++) {
            if (tokens.get(open).is("{")
                    && !tokens.get(open + 2).text().startsWith(":")
                    && translateKeyword(tokens.subList(open + 1, open + 4), edits)
                    && statement.has(statement.closing(open), "}")) {
                edits.replace(tokens.get(open), " ");
                edits.replace(tokens.get(statement.closing(open)), " ");
            }
        }
        return edits.sql();
    }

    /** Tells whether the three tokens after a brace begin an escape. */
    private static boolean translateKeyword(List<Token> next, TokenEdits edits) throws SQLFeatureNotSupportedException {
        Token keyword = next.getFirst();
        Token operand = next.get(1);
        String literal = LITERALS.get(keyword.text().toLowerCase(Locale.ROOT));
        if (literal != null
                && operand.kind() == Token.Kind.STRING
                && next.get(2).is("}")) {
            edits.replace(keyword, literal + " ");
        } else if (keyword.is("fn") && operand.kind() == Token.Kind.WORD) {
            edits.replace(keyword, "");
            edits.replace(
                    operand, next.get(2).is("(") ? function(operand.text().toLowerCase(Locale.ROOT)) : operand.text());
        } else if (keyword.is("oj") && (operand.kind() == Token.Kind.WORD || operand.is("("))) {
            edits.replace(keyword, "");
        } else {
            return keyword.is("escape") || keyword.is("limit");
        }
        return true;
    }

    private static String function(String name) throws SQLFeatureNotSupportedException {
        if (!SAME_FUNCTIONS.contains(name) && !RENAMED_FUNCTIONS.containsKey(name)) {
            throw new SQLFeatureNotSupportedException(
                    "The escape {fn " + name
                            + "(…)} is not supported. Call DuckDB's function for that, without the braces",
                    "42000");
        }
        return RENAMED_FUNCTIONS.getOrDefault(name, name);
    }
}
