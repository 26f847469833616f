package io.spile.sql.script;

import io.spile.duckdb.Token;
import java.util.Comparator;
import java.util.SortedMap;
import java.util.TreeMap;

/** Other text for some tokens of a statement. Whatever lies between the tokens stays. */
public final class TokenEdits {
    private final SqlStatement statement;
    private final SortedMap<Token, String> replacements = new TreeMap<>(Comparator.comparingInt(Token::start));

    public TokenEdits(SqlStatement statement) {
        this.statement = statement;
    }

    public void replace(Token token, String text) {
        replacements.put(token, text);
    }

    public void surround(Token first, Token last, String before, String after) {
        replace(first, before + first.text());
        replace(last, replacements.getOrDefault(last, last.text()) + after);
    }

    public String sql() {
        StringBuilder sql = new StringBuilder();
        int copied = 0;
        for (Token token : replacements.keySet()) {
            sql.append(statement.text(), copied, token.start() - statement.start())
                    .append(replacements.get(token));
            copied = token.end() - statement.start();
        }
        return sql.append(statement.text(), copied, statement.text().length()).toString();
    }
}
