package io.spile.demo.gateway;

import io.spile.demo.database.Condition;
import io.spile.demo.database.Operator;
import io.spile.demo.dictionary.DataType;
import io.spile.demo.dictionary.FieldValues;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a {@code $filter} or the key of an entity. It takes the literals of its own version only, and only ones that
 * fit.
 */
final class FilterParser {
    private static final Pattern TOKEN = Pattern.compile("\\G *+([(),=]|[a-z]*+'(?:[^']|'')*+'|[^ (),=']++)");
    private static final int MAX_DEPTH = 50;

    private final Deque<String> tokens = new ArrayDeque<>();
    private final EntitySet set;
    private final boolean isV4;

    FilterParser(String text, EntitySet set, boolean isV4) {
        this.set = set;
        this.isV4 = isV4;
        Matcher token = TOKEN.matcher(text);
        int end = 0;
        while (token.find()) {
            tokens.add(token.group(1));
            end = token.end();
        }
        if (!text.substring(end).isBlank()) {
            throw invalid(text.substring(end));
        }
    }

    Condition filter() {
        Condition condition = or(0);
        if (!tokens.isEmpty()) {
            throw invalid(next());
        }
        return condition;
    }

    Condition key() {
        Map<Property, Condition> parts = new HashMap<>();
        if (tokens.size() == 1) {
            parts.put(set.key().getFirst(), compare(set.key().getFirst(), Operator.EQ));
        }
        while (!tokens.isEmpty()) {
            Property property = set.property(next());
            expect("=");
            parts.put(property, compare(property, Operator.EQ));
            accept(",");
        }
        if (!parts.keySet().equals(Set.copyOf(set.key()))) {
            throw Refusal.badRequest("Invalid key predicate");
        }
        return new Condition.And(List.copyOf(parts.values()));
    }

    private Condition or(int depth) {
        List<Condition> alternatives = new ArrayList<>();
        do {
            List<Condition> terms = new ArrayList<>();
            List<String> bounded = new ArrayList<>();
            do {
                List<String> start = tokens.stream().limit(2).toList();
                if (start.size() == 2 && start.getLast().matches("[gl][et]")) {
                    bounded.add(start.getFirst());
                }
                terms.add(term(depth + 1));
            } while (accept("and"));
            if (!isV4 && terms.size() > 2 && Set.copyOf(bounded).size() < bounded.size()) {
                throw Refusal.badRequest("The filter cannot become select options: a range needs brackets of its own");
            }
            alternatives.add(new Condition.And(terms));
        } while (accept("or"));
        return alternatives.size() == 1 ? alternatives.getFirst() : new Condition.Or(alternatives);
    }

    private Condition term(int depth) {
        if (depth > MAX_DEPTH) {
            throw Refusal.badRequest("The filter is nested too deeply");
        }
        if (accept("not")) {
            return new Condition.Not(term(depth + 1));
        }
        if (accept("(")) {
            Condition inner = or(depth);
            expect(")");
            return inner;
        }
        String name = next();
        if (accept("(")) {
            return function(name);
        }
        Property property = filterable(name);
        String operator = next();
        if (!operator.matches("eq|ne|lt|le|gt|ge")) {
            throw invalid(operator);
        }
        return compare(property, Operator.valueOf(operator.toUpperCase(Locale.ROOT)));
    }

    private Condition function(String name) {
        boolean contains = name.equals(isV4 ? "contains" : "substringof");
        if (!contains && !name.equals("startswith") && !name.equals("endswith")) {
            throw invalid(name);
        }
        String first = next();
        expect(",");
        String second = next();
        expect(")");
        boolean isReversed = contains && !isV4;
        Property property = filterable(isReversed ? second : first);
        String text = value(property, isReversed ? first : second).replaceAll("[#%_]", "#$0");
        if (property.kind() != Property.Kind.TEXT) {
            throw invalid(name);
        }
        if (accept("eq")) {
            expect("true");
        }
        return new Condition.Like(
                property.field(),
                (name.equals("startswith") ? "" : "%") + text + (name.equals("endswith") ? "" : "%"),
                "#");
    }

    private Property filterable(String name) {
        Property property = set.property(name);
        if (!property.isFilterable()) {
            throw Refusal.badRequest("Property " + name + " is not filterable");
        }
        return property;
    }

    private Condition compare(Property property, Operator operator) {
        String literal = next();
        try {
            return new Condition.Comparison(
                    property.field(), operator, FieldValues.canonical(property.field(), value(property, literal)));
        } catch (IllegalArgumentException | DateTimeException e) {
            throw Refusal.badRequest("The value " + literal + " violates the facets of property " + property.name());
        }
    }

    private String value(Property property, String literal) {
        String pattern = switch (property.kind()) {
            case TEXT -> property.field().type() == DataType.NUMC ? "'([0-9]*)'" : "(?s)'(.*)'";
            case DATE -> isV4 ? "([0-9-]{10})" : "datetime'([0-9-]{10})T[0-9]{2}:[0-9]{2}(?::[0-9]{2})?'";
            case TIME -> isV4 ? "([0-9]{2}:[0-9]{2}:[0-9]{2})" : "time'PT([0-9]{2}H[0-9]{2}M[0-9]{2})S'";
            case DECIMAL -> isV4 ? "(-?[0-9.]+)" : "(-?[0-9]+|-?[0-9.]+(?=[Mm]))[Mm]?";
            default -> "(-?[0-9]+)";
        };
        Matcher parts = Pattern.compile(pattern).matcher(literal);
        if (!parts.matches()) {
            throw invalid(literal);
        }
        String text = parts.group(1).replace("''", "'");
        return switch (property.kind()) {
            case DATE -> LocalDate.parse(text).format(DateTimeFormatter.BASIC_ISO_DATE);
            case TIME -> text.replaceAll("[:HM]", "");
            default -> property.isUpperCase() ? text.toUpperCase(Locale.ROOT) : text;
        };
    }

    private String next() {
        if (tokens.isEmpty()) {
            throw Refusal.badRequest("The expression ends too early");
        }
        return tokens.remove();
    }

    private boolean accept(String token) {
        return token.equals(tokens.peek()) && tokens.remove(token);
    }

    private void expect(String token) {
        if (!accept(token)) {
            throw invalid(next());
        }
    }

    private static Refusal invalid(String token) {
        return new Refusal(400, "/IWCOR/CX_OD_EXPR_SYNTAX_ERROR", "Invalid token detected: " + token);
    }
}
