package io.spile.demo.reader;

import io.spile.demo.database.Condition;
import io.spile.demo.database.Condition.And;
import io.spile.demo.database.Condition.Comparison;
import io.spile.demo.database.Condition.IsNull;
import io.spile.demo.database.Condition.Like;
import io.spile.demo.database.Condition.Not;
import io.spile.demo.database.Condition.Or;
import io.spile.demo.database.Operator;
import io.spile.demo.dictionary.TableDefinition;
import io.spile.demo.dictionary.TableField;
import io.spile.demo.dictionary.TableKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads the lines of OPTIONS as ABAP SQL reads a dynamic WHERE condition. */
final class ClauseParser {
    private static final int MAX_NESTING = 100;

    private final TableDefinition table;
    private final List<Token> tokens;
    private final boolean needsBlanks;
    private int position;
    private int nesting;

    private ClauseParser(TableDefinition table, List<Token> tokens, boolean needsBlanks) {
        this.table = table;
        this.tokens = tokens;
        this.needsBlanks = needsBlanks;
    }

    /** @param needsBlanks around operators and grouping parentheses, as systems demand from 7.50 SP22 on */
    static Condition parse(List<String> lines, TableDefinition table, boolean needsBlanks) {
        ClauseParser parser = new ClauseParser(table, Token.of(lines), needsBlanks);
        if (parser.tokens.isEmpty()) {
            return Condition.always();
        }
        Condition condition = parser.disjunction();
        if (parser.position < parser.tokens.size()) {
            throw unexpected(parser.next());
        }
        return condition;
    }

    private Condition disjunction() {
        List<Condition> terms = separatedBy("OR", this::conjunction);
        return terms.size() == 1 ? terms.getFirst() : new Or(terms);
    }

    private Condition conjunction() {
        List<Condition> terms = separatedBy("AND", this::term);
        return terms.size() == 1 ? terms.getFirst() : new And(terms);
    }

    private Condition term() {
        if (++nesting > MAX_NESTING) {
            throw ClauseException.invalid("The condition is nested too deeply");
        }
        Condition term;
        if (accept("NOT")) {
            term = new Not(term());
        } else if (accept("(")) {
            checkBlanks();
            term = disjunction();
            expect(")");
            checkBlanks();
        } else {
            term = predicate(field(next()));
        }
        nesting--;
        return term;
    }

    private Condition predicate(TableField field) {
        if (accept("IS")) {
            boolean negated = accept("NOT");
            expect("NULL");
            return negated ? new Not(new IsNull(field)) : new IsNull(field);
        }
        if (field.type().isLargeObject()) {
            throw ClauseException.invalid("The field \"" + field.name() + "\" is too long for a condition");
        }
        if (accept("NOT")) {
            return new Not(range(field));
        }
        for (Operator operator : Operator.values()) {
            if (accept(operator.symbol()) || accept(operator.name())) {
                checkBlanks();
                return comparison(field, operator);
            }
        }
        return range(field);
    }

    private Condition range(TableField field) {
        if (accept("BETWEEN")) {
            Condition lowerBound = comparison(field, Operator.GE);
            expect("AND");
            return new And(List.of(lowerBound, comparison(field, Operator.LE)));
        }
        if (accept("IN")) {
            expect("(");
            Condition anyValue = new Or(separatedBy(",", () -> comparison(field, Operator.EQ)));
            expect(")");
            return anyValue;
        }
        expect("LIKE");
        Token pattern = next();
        String escape = accept("ESCAPE") ? escape(next()) : "";
        return new Like(field, Literals.pattern(field, pattern, escape), escape);
    }

    private String escape(Token token) {
        if (table.kind() == TableKind.POOL) {
            throw ClauseException.invalid("ESCAPE is not allowed for pooled tables");
        }
        if (!token.literal() || !token.text().matches("\\p{Graph}")) {
            throw unexpected(token);
        }
        return token.text();
    }

    private Condition comparison(TableField field, Operator operator) {
        return new Comparison(field, operator, Literals.value(field, next()));
    }

    private TableField field(Token token) {
        if (token.literal()) {
            throw unexpected(token);
        }
        TableField field = table.field(unqualified(token.text()))
                .orElseThrow(() -> ClauseException.invalid("Unknown column name \"" + token.text() + "\""));
        if (table.clientField().filter(field::equals).isPresent()) {
            throw ClauseException.invalid("The client field \"" + field.name() + "\" cannot be specified");
        }
        return field;
    }

    /** A column may be written as TABLE~FIELD. */
    private String unqualified(String column) {
        String qualifier = table.name() + "~";
        return column.startsWith(qualifier) ? column.substring(qualifier.length()) : column;
    }

    private List<Condition> separatedBy(String separator, Supplier<Condition> item) {
        List<Condition> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(separator));
        return items;
    }

    private void checkBlanks() {
        Token taken = tokens.get(position - 1);
        if (needsBlanks && !taken.spaced()) {
            throw ClauseException.invalid("\"" + taken.text() + "\" must stand between blanks");
        }
    }

    private boolean accept(String word) {
        boolean found = position < tokens.size() && tokens.get(position).is(word);
        if (found) {
            position++;
        }
        return found;
    }

    private void expect(String word) {
        if (!accept(word)) {
            throw unexpected(next());
        }
    }

    private Token next() {
        if (position == tokens.size()) {
            throw ClauseException.invalid("The condition is incomplete");
        }
        return tokens.get(position++);
    }

    private static ClauseException unexpected(Token token) {
        return ClauseException.invalid("\"" + token.text() + "\" is not valid here");
    }
}
