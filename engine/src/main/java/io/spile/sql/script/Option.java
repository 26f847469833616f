package io.spile.sql.script;

import io.spile.duckdb.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An item of the list that ends {@code CREATE SECRET} or {@code ATTACH}.
 *
 * @param name in lower case; empty if the item does not start with a name
 * @param values none, one, or those of a list
 */
public record Option(String name, List<Value> values) {
    public Option {
        values = List.copyOf(values);
    }

    /**
     * A value as it is written. One that is plain text never reaches DuckDB, whose errors and log would quote it.
     *
     * @param isExpression whether {@code text} is SQL that DuckDB has to evaluate, such as {@code ?}
     */
    public record Value(String text, boolean isExpression) {
        @Override
        public String toString() {
            return isExpression ? "an expression" : "a text";
        }
    }

    static Option of(SqlStatement statement, List<Token> item) {
        Token key = item.getFirst();
        String name = key.kind() == Token.Kind.WORD ? TokenReader.value(key).orElse("") : "";
        List<Token> rest = item.subList(1, item.size());
        List<Value> values = new ArrayList<>();
        for (List<Token> tokens : new TokenReader(rest)
                .list("[", "]")
                .or(() -> new TokenReader(rest).list("(", ")").filter(items -> items.size() > 1))
                .orElse(rest.isEmpty() ? List.of() : List.of(rest))) {
            values.add(value(statement, tokens));
        }
        return new Option(name.toLowerCase(Locale.ROOT), values);
    }

    /** The value, if it is one plain text. */
    @Nullable
    String constant() {
        return values.size() == 1 && !values.getFirst().isExpression()
                ? values.getFirst().text()
                : null;
    }

    private static Value value(SqlStatement statement, List<Token> tokens) {
        Optional<String> plain = tokens.size() == 1 && !tokens.getFirst().is("NULL")
                ? TokenReader.value(tokens.getFirst())
                : Optional.empty();
        return new Value(plain.orElseGet(() -> statement.textOf(tokens)), plain.isEmpty());
    }
}
