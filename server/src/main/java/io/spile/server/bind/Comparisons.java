package io.spile.server.bind;

import io.spile.server.error.PgException;
import io.spile.server.error.SqlState;
import io.spile.server.type.BaseType;
import io.spile.server.type.Digits;
import io.spile.server.type.PgType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Comparisons. A column stays bare in them wherever that means the same, so that the condition reaches SAP. */
record Comparisons(Casts casts) {
    static final Set<String> OPERATORS =
            Set.of("=", "<>", "<", "<=", ">", ">=", "IS DISTINCT FROM", "IS NOT DISTINCT FROM");

    /** As many as an index has. */
    private static final int MAX_ROW_FIELDS = 32;

    Term of(Term left, String operator, Term right) {
        List<Term> sides = comparable(operator, List.of(left, right));
        return Term.test(Term.join(sides, " " + operator + " "), sides, !operator.contains("DISTINCT"));
    }

    /** The first pair that differs decides. */
    Term ofRows(List<Term> left, String operator, List<Term> right) {
        if (left.size() != right.size()) {
            throw SqlState.SYNTAX_ERROR.error("unequal number of entries in row expressions");
        } else if (!OPERATORS.contains(operator) || left.size() > MAX_ROW_FIELDS) {
            throw PgException.unsupported(operator + " for such rows");
        }
        boolean isOrder = operator.matches("[<>]=?");
        List<Term> pairs = new ArrayList<>();
        for (int i = 0; i < left.size(); i++) {
            Term pair =
                    of(left.get(i), isOrder && i < left.size() - 1 ? operator.substring(0, 1) : operator, right.get(i));
            pairs.add(
                    isOrder && i > 0
                            ? junction("AND", List.of(ofRows(left.subList(0, i), "=", right.subList(0, i)), pair))
                            : pair);
        }
        return junction(operator.equals("=") || operator.contains("NOT") ? "AND" : "OR", pairs);
    }

    /** As PostgreSQL does, it gives all values one type where there is one, and else compares them one by one. */
    Term in(Term operand, List<Term> values) {
        if (values.isEmpty()) {
            return Term.condition("false");
        }
        List<Term> all = Stream.concat(Stream.of(operand), values.stream()).toList();
        boolean haveOneType = values.size() > 1
                && all.stream()
                                .filter(term -> !term.isUnknown())
                                .map(term -> term.type().category())
                                .distinct()
                                .count()
                        < 2;
        if (!haveOneType) {
            return junction(
                    "OR", values.stream().map(value -> of(operand, "=", value)).toList());
        }
        PgType type = TypeRules.common(all, "IN");
        List<Term> typed = comparable(
                "=",
                Stream.concat(Stream.of(operand), values.stream().map(value -> casts.to(value, type)))
                        .toList());
        return Term.test(
                typed.getFirst().sql() + " IN (" + Term.join(typed.subList(1, typed.size()), ", ") + ")",
                typed,
                values.stream().allMatch(value -> value.tables().isEmpty()));
    }

    /** For {@code = ANY} of an array that differs from row to row. */
    Term isElement(Term operand, Term array) {
        PgType element = array.type().element();
        PgType type = TypeRules.compared(operand.type(), element)
                .filter(found -> !found.is(BaseType.NUMERIC))
                .orElseThrow(() -> TypeRules.noSuchOperator("= ANY", List.of(operand, array)));
        return Term.condition(
                "CASE WHEN len(%2$s) = 0 THEN false WHEN list_contains(%2$s, %1$s) THEN true WHEN %1$s IS NOT NULL AND list_count(%2$s) = len(%2$s) THEN false END"
                        .formatted(
                                casts.to(operand, type).sql(),
                                casts.to(array, type.array()).sql()));
    }

    /** All but the first have one type. */
    List<Term> comparable(String operator, List<Term> terms) {
        PgType type = TypeRules.compared(
                        terms.getFirst().type(), terms.getLast().type())
                .orElseThrow(() -> TypeRules.noSuchOperator(operator, terms));
        List<Term> converted = terms.stream().map(term -> casts.to(term, type)).toList();
        if (type.base() != BaseType.NUMERIC) {
            return converted;
        }
        List<Digits> digits =
                converted.stream().map(term -> term.type().digits()).toList();
        int needed = digits.stream().mapToInt(Digits::whole).max().orElseThrow()
                + digits.stream().mapToInt(Digits::scale).max().orElseThrow();
        return needed > Digits.MAX ? Casts.aligned(converted) : converted;
    }

    static Term junction(String connective, List<Term> terms) {
        return Term.combined(
                Term.join(terms, " " + connective + " "),
                terms,
                terms.stream()
                        .allMatch(term -> term.origin().equals(new Term.Harmless(true))
                                && !term.tables().isEmpty()));
    }

    static Term not(Term condition) {
        return Term.combined("NOT " + condition.sql(), List.of(condition), false);
    }
}
