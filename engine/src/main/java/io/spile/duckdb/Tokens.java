package io.spile.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;

/**
 * The tokens of some SQL, without its comments.
 *
 * @param unterminated whether the SQL ends inside a string, a quoted name or a block comment
 */
public record Tokens(List<Token> list, boolean unterminated) {
    private static final int KEYWORD = 1;
    private static final int IDENTIFIER = 2;
    private static final int STRING = 3;
    private static final int NUMBER = 4;
    private static final int COMMENT = 6;
    private static final int SEMICOLON = 7;
    private static final int END = 8;
    private static final String OTHER_SPACES = "\u00A0\u202F\u205F\u2060\u3000\uFEFF";

    public Tokens {
        list = List.copyOf(list);
    }

    static Tokens of(Frame frame, Handle connection, String sql) {
        if (sql.indexOf('\0') >= 0) {
            throw new IllegalArgumentException("The SQL holds a NUL character, after which DuckDB would ignore the "
                    + "rest. Save files as UTF-8, and write such a value as chr(0) or pass it as a parameter");
        }
        String spaced = withPlainSpaces(sql);
        Handle iterator = frame.handle(Api.TOKENIZE_SQL, connection, spaced);
        byte[] utf8 = spaced.getBytes(UTF_8);
        List<Token> tokens = new ArrayList<>();
        // DuckDB counts bytes, so both positions are carried along.
        int bytePosition = 0;
        int charPosition = 0;
        int byteEnd = 0;
        boolean inLineComment = false;
        for (int type; (type = frame.count(Api.TOKEN_ITERATOR_NEXT, iterator)) != END; ) {
            // DuckDB gives a symbol that follows a lone $ the position of that $.
            int start = Math.max((int) frame.numberOutput(1), byteEnd);
            byteEnd = Math.min(start + (int) frame.numberOutput(2), utf8.length);
            charPosition += new String(utf8, bytePosition, start - bytePosition, UTF_8).length();
            bytePosition = start;
            int length = new String(utf8, start, byteEnd - start, UTF_8).length();
            String text = sql.substring(charPosition, charPosition + length);
            inLineComment = type == COMMENT && text.startsWith("--");
            if (type != COMMENT) {
                tokens.add(new Token(kind(type), text, charPosition));
            }
        }
        return new Tokens(tokens, !inLineComment && frame.number(Api.TOKEN_ITERATOR_ENDS_UNTERMINATED, iterator) != 0);
    }

    /** DuckDB's parser takes these for spaces, a byte order mark among them, but its tokenizer does not. */
    private static String withPlainSpaces(String sql) {
        char[] chars = sql.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            char c = chars[i];
            if ((c >= '\u2000' && c <= '\u200F') || OTHER_SPACES.indexOf(c) >= 0) {
                chars[i] = ' ';
            }
        }
        return new String(chars);
    }

    private static Token.Kind kind(int type) {
        return switch (type) {
            case KEYWORD, IDENTIFIER -> Token.Kind.WORD;
            case STRING -> Token.Kind.STRING;
            case NUMBER -> Token.Kind.NUMBER;
            case SEMICOLON -> Token.Kind.SEMICOLON;
            default -> Token.Kind.SYMBOL;
        };
    }
}
