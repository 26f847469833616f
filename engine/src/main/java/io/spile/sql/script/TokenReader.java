package io.spile.sql.script;

import io.spile.duckdb.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Steps through tokens. */
public final class TokenReader {
    private final List<Token> tokens;
    private int position;

    TokenReader(List<Token> tokens) {
        this.tokens = tokens;
    }

    /** 1 for an opening bracket, -1 for a closing one, else 0. */
    static int nesting(Token token) {
        return switch (token.text()) {
            case "(", "[", "{" -> 1;
            case ")", "]", "}" -> -1;
            default -> 0;
        };
    }

    /** What a name, a number or a plain string stands for. Strings with escapes are left to DuckDB. */
    public static Optional<String> value(Token token) {
        String text = token.text();
        String quote = text.substring(0, 1);
        if (quote.equals("'") || quote.equals("\"")) {
            return text.length() > 1 && text.endsWith(quote)
                    ? Optional.of(text.substring(1, text.length() - 1).replace(quote + quote, quote))
                    : Optional.empty();
        }
        boolean plain = token.kind() == Token.Kind.WORD || token.kind() == Token.Kind.NUMBER;
        return plain ? Optional.of(text) : Optional.empty();
    }

    boolean atEnd() {
        return position == tokens.size();
    }

    /** Moves past these keywords or symbols, if they all come next. */
    boolean accept(String... words) {
        for (int i = 0; i < words.length; i++) {
            if (position + i == tokens.size() || !tokens.get(position + i).is(words[i])) {
                return false;
            }
        }
        position += words.length;
        return true;
    }

    /** Moves past a name, a number or a plain string, if one comes next. */
    Optional<String> value() {
        Optional<String> value = atEnd() ? Optional.empty() : value(tokens.get(position));
        position += value.isPresent() ? 1 : 0;
        return value;
    }

    /** The items between the commas, if all that is left is one list in these brackets. */
    Optional<List<List<Token>>> list(String open, String close) {
        if (!accept(open)) {
            return Optional.empty();
        }
        List<List<Token>> items = new ArrayList<>();
        int depth = 0;
        for (int start = position; !atEnd(); position++) {
            Token token = tokens.get(position);
            depth += nesting(token);
            if (depth < 0 || (depth == 0 && token.is(","))) {
                if (position > start) {
                    items.add(tokens.subList(start, position));
                }
                start = position + 1;
            }
            if (depth < 0) {
                return accept(close) && atEnd() ? Optional.of(items) : Optional.empty();
            }
        }
        return Optional.empty();
    }
}
