package io.spile.sql.plan;

import io.spile.duckdb.Token;
import io.spile.sql.script.SqlStatement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the tuples that a statement tests for equality. It goes by the tokens, since DuckDB gives a tree only for a query. */
record TupleFinder(SqlStatement statement) {
    private static final List<String> OPERATORS =
            List.of("=", "==", "<>", "!=", "IS DISTINCT FROM", "IS NOT DISTINCT FROM", "IN", "NOT IN");
    /** After any other word, a bracket opens the arguments of a function. */
    private static final Pattern BEFORE_TUPLE = Pattern.compile(
            "(?i)ROW|SELECT|DISTINCT|WHERE|ON|HAVING|QUALIFY|RETURNING|AS|IF|BY|AND|OR|NOT|CASE|WHEN|THEN|ELSE");

    private static final Pattern NEW_NAMES = Pattern.compile("(?i)SELECT|FROM|WHERE|ON|HAVING|RETURNING|LAMBDA|FOR|->");

    /** The positions of an expression's first and last token. */
    private record Item(int first, int last) {}

    /**
     * The parts that have one position in the tuples of a comparison.
     *
     * @param clause the same for places in which a name surely means the same column
     */
    record Place(int clause, List<Span> parts) {}

    List<Place> places() {
        List<Place> places = new ArrayList<>();
        Set<Integer> assigned = assigned();
        int clause = 0;
        int depth = 0;
        for (int at = 1; at < statement.tokens().size(); at++) {
            depth += statement.has(at, "(") ? 1 : statement.has(at, ")") ? -1 : 0;
            if (depth < 0
                    || NEW_NAMES.matcher(statement.tokens().get(at).text()).matches()) {
                clause = at;
                depth = 0;
            } else if (mayOpenTuple(at) && !assigned.contains(at)) {
                List<List<Item>> tuples = comparedFrom(at);
                for (int position = 0;
                        !tuples.isEmpty() && position < tuples.getFirst().size();
                        position++) {
                    places.add(new Place(clause, spans(tuples, position)));
                }
            }
        }
        return places;
    }

    /** Where the further assignments of a SET begin, as in {@code SET a = 1, (b, c) = (2, 3)}. */
    private Set<Integer> assigned() {
        Set<Integer> starts = new HashSet<>();
        for (int set = 0; set < statement.tokens().size(); set++) {
            for (int at = set; statement.has(at, at == set ? "SET" : ","); ) {
                starts.add(at + 1);
                at = statement.find(
                        at + 1, next -> Stream.of(",", ")", "RETURNING").anyMatch(end -> statement.has(next, end)));
            }
        }
        return starts;
    }

    private List<Span> spans(List<List<Item>> tuples, int position) {
        return tuples.stream().map(tuple -> span(tuple.get(position))).toList();
    }

    private boolean mayOpenTuple(int at) {
        Token before = statement.tokens().get(at - 1);
        return statement.has(at, "(")
                && (before.kind() == Token.Kind.SYMBOL
                        || BEFORE_TUPLE.matcher(before.text()).matches());
    }

    /** The parts of each tuple, all equally many, or else none. */
    private List<List<Item>> comparedFrom(int opening) {
        int next = statement.closing(opening) + 1;
        for (String operator : OPERATORS) {
            String[] words = operator.split(" ", -1);
            if (IntStream.range(0, words.length).allMatch(at -> statement.has(next + at, words[at]))) {
                int right = next + words.length;
                List<List<Item>> tuples = Stream.concat(
                                Stream.of(opening),
                                operator.endsWith("IN") ? items(right).stream().map(Item::first) : Stream.of(right))
                        .filter(at -> !statement.has(at, "NULL"))
                        .map(this::parts)
                        .toList();
                int width = tuples.getFirst().size();
                return width > 1 && tuples.stream().allMatch(tuple -> tuple.size() == width) ? tuples : List.of();
            }
        }
        return List.of();
    }

    private List<Item> parts(int start) {
        int opening = start;
        while (statement.has(opening, "ROW")
                || (statement.has(opening, "(")
                        && statement.has(opening + 1, "(")
                        && statement.closing(opening + 1) + 1 == statement.closing(opening))) {
            opening++;
        }
        return items(opening);
    }

    /** Those in a pair of brackets. There are none in a subquery, or where something is amiss. */
    private List<Item> items(int opening) {
        int closing = statement.closing(opening);
        if (!statement.has(opening, "(")
                || !statement.has(closing, ")")
                || Stream.of("SELECT", "FROM", "WITH", "VALUES").anyMatch(word -> statement.has(opening + 1, word))) {
            return List.of();
        }
        List<Item> items = new ArrayList<>();
        for (int first = opening + 1; first < closing; ) {
            int end = statement.find(first, at -> at >= closing || statement.has(at, ","));
            if (end == first || end > closing) {
                return List.of();
            }
            items.add(new Item(first, end - 1));
            first = end + 1;
        }
        return items;
    }

    private Span span(Item item) {
        return Span.ofTokens(
                statement,
                statement.tokens().get(item.first),
                statement.tokens().get(item.last));
    }
}
