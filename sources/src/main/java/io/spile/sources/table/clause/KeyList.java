package io.spile.sources.table.clause;

import io.spile.sources.table.field.SapTable;
import io.spile.sources.table.field.TableField;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tuples of stored values, sorted and without repeats, and the clauses that find the rows which have one of them.
 * Clauses for different stretches of the list share no row.
 *
 * @param fields in the table's order, and so with those of the key first
 */
record KeyList(SapTable table, List<TableField> fields, List<List<String>> tuples) {
    /** The tuples with one value of a key field get clauses of their own if there are few values, or many tuples. */
    private static final int FEW_GROUPS = 8;

    private static final int LARGE_GROUP = 32;

    /** A run of numbers is asked for as a range if it has so many, and if at most one in so many is not in the list. */
    private static final int RUN = 8;

    private static final Pattern NUMBER = Pattern.compile("[0-9]{1,18}");

    /** Leaves out each field for which a value cannot be named, since clauses with wildcards could overlap. */
    static KeyList of(SapTable table, List<TableField> given, List<List<Object>> values) {
        List<Integer> named = IntStream.range(0, given.size())
                .filter(column -> given.indexOf(given.get(column)) == column && Literals.canName(given.get(column)))
                .filter(column -> values.stream()
                        .map(tuple -> tuple.get(column))
                        .distinct()
                        .allMatch(value ->
                                StoredValues.equalTo(given.get(column), value).isPresent()))
                .boxed()
                .sorted(Comparator.comparingInt(column -> given.get(column).index()))
                .toList();
        List<List<String>> tuples = new ArrayList<>();
        for (List<Object> tuple : values) {
            List<List<String>> spelled = List.of(List.of());
            for (int column : named) {
                spelled = extended(
                        spelled,
                        StoredValues.equalTo(given.get(column), tuple.get(column))
                                .orElseThrow());
            }
            tuples.addAll(spelled);
        }
        return sorted(table, named.stream().map(given::get).toList(), tuples);
    }

    private static List<List<String>> extended(List<List<String>> tuples, List<String> values) {
        List<List<String>> longer = new ArrayList<>();
        for (List<String> tuple : tuples) {
            values.forEach(value ->
                    longer.add(Stream.concat(tuple.stream(), Stream.of(value)).toList()));
        }
        return longer;
    }

    private static KeyList sorted(SapTable table, List<TableField> fields, List<List<String>> tuples) {
        Comparator<List<String>> order = Comparator.comparingInt(List::size);
        for (int column = 0; column < fields.size(); column++) {
            int at = column;
            order = fields.get(at).kind().isFixedPoint()
                    ? order.thenComparing(tuple -> new BigDecimal(tuple.get(at)))
                    : order.thenComparing(tuple -> tuple.get(at));
        }
        Set<List<String>> distinct = new TreeSet<>(order);
        distinct.addAll(tuples);
        return new KeyList(table, fields, List.copyOf(distinct));
    }

    /** A list for each field. */
    List<KeyList> byField() {
        return IntStream.range(0, fields.size())
                .mapToObj(column -> sorted(
                        table,
                        List.of(fields.get(column)),
                        tuples.stream().map(tuple -> List.of(tuple.get(column))).toList()))
                .toList();
    }

    Optional<Condition> inOneClause() {
        return tuples.size() > Condition.MAX_LENGTH
                ? Optional.empty()
                : Optional.of(clause(false)).filter(Condition::fits);
    }

    /** Stretches that each fit in a clause, in order. Their first key fields are equal where an index gains by that. */
    List<KeyList> batches() {
        int varied = mostVariedColumn();
        for (int column = 0; column < varied && fields.get(column).key(); column++) {
            List<KeyList> groups = groupsBy(column);
            if (groups.size() > FEW_GROUPS && groups.size() > tuples.size() / LARGE_GROUP) {
                break;
            }
            if (groups.size() > 1) {
                return groups.stream()
                        .flatMap(group -> group.batches().stream())
                        .toList();
            }
        }
        List<KeyList> batches = new ArrayList<>();
        for (int from = 0;
                from < tuples.size();
                from += batches.getLast().tuples.size()) {
            batches.add(longestFitting(from));
        }
        return batches;
    }

    /** Whether all its rows come before those of another stretch in a key order that begins with so many fields. */
    boolean precedes(KeyList next, int leadingFields) {
        List<String> last = tuples.getLast().subList(0, leadingFields);
        List<String> first = next.tuples.getFirst().subList(0, leadingFields);
        // Databases differ on where surrogate pairs belong.
        return !last.equals(first)
                && Stream.concat(tuples.stream(), next.tuples.stream())
                        .flatMap(List::stream)
                        .allMatch(value -> value.codePointCount(0, value.length()) == value.length());
    }

    Condition clause() {
        return clause(true);
    }

    private Condition clause(boolean withRuns) {
        if (fields.isEmpty() || tuples.isEmpty()) {
            return tuples.isEmpty() ? Condition.FALSE : Condition.TRUE;
        }
        int varied = mostVariedColumn();
        List<Integer> same = columns()
                .filter(column -> column != varied && distinctValues(column) == 1)
                .boxed()
                .toList();
        List<Integer> others = columns()
                .filter(column -> column != varied && !same.contains(column))
                .boxed()
                .toList();
        Map<List<String>, List<List<String>>> groups = new LinkedHashMap<>();
        for (List<String> tuple : tuples) {
            groups.computeIfAbsent(others.stream().map(tuple::get).toList(), values -> new ArrayList<>())
                    .add(tuple);
        }
        return equal(same, tuples.getFirst())
                .and(Condition.any(groups.values().stream()
                        .map(group -> equal(others, group.getFirst())
                                .and(anyOf(
                                        fields.get(varied),
                                        group.stream()
                                                .map(tuple -> tuple.get(varied))
                                                .toList(),
                                        withRuns)))
                        .toList()));
    }

    private Condition equal(List<Integer> columns, List<String> tuple) {
        return Condition.all(columns.stream()
                .map(column -> anyOf(fields.get(column), List.of(tuple.get(column)), false))
                .toList());
    }

    /** Ranges keep a dense list from costing more calls than a scan would. */
    private Condition anyOf(TableField field, List<String> values, boolean withRuns) {
        List<Condition> terms = new ArrayList<>();
        List<String> single = new ArrayList<>();
        for (int from = 0; from < values.size(); ) {
            int end = withRuns && field.padsNumbers() ? endOfRun(values, from) : from;
            if (end - from >= RUN) {
                terms.add(Condition.between(field, values.get(from), values.get(end - 1)));
                from = end;
            } else {
                single.add(values.get(from++));
            }
        }
        terms.add(Condition.in(field, single));
        if (table.mayBeNull(field) && values.stream().anyMatch(value -> StoredValues.isInitial(field, value))) {
            terms.add(Condition.isNull(field));
        }
        return Condition.any(terms);
    }

    private static int endOfRun(List<String> values, int from) {
        String first = values.get(from);
        int end = from;
        while (end < values.size()
                && values.get(end).length() == first.length()
                && NUMBER.matcher(values.get(end)).matches()
                && Long.parseLong(values.get(end)) - Long.parseLong(first)
                        <= (end - from) + (end - from + RUN - 1) / RUN) {
            end++;
        }
        return end;
    }

    private KeyList longestFitting(int from) {
        int left = tuples.size() - from;
        int fitting = 1;
        int tooMany = left + 1;
        while (fitting + 1 < tooMany) {
            int count = tooMany > left ? Math.min(4 * fitting, left) : (fitting + tooMany) / 2;
            if (stretch(from, from + count).clause().fits()) {
                fitting = count;
            } else {
                tooMany = count;
            }
        }
        return stretch(from, from + fitting);
    }

    /** For a column before which all tuples are the same. */
    private List<KeyList> groupsBy(int column) {
        List<KeyList> groups = new ArrayList<>();
        for (int from = 0, row = 1; row <= tuples.size(); row++) {
            if (row == tuples.size()
                    || !tuples.get(row).get(column).equals(tuples.get(from).get(column))) {
                groups.add(stretch(from, row));
                from = row;
            }
        }
        return groups;
    }

    private KeyList stretch(int from, int to) {
        return new KeyList(table, fields, tuples.subList(from, to));
    }

    private int mostVariedColumn() {
        return columns()
                .boxed()
                .max(Comparator.comparingLong(this::distinctValues))
                .orElse(0);
    }

    private long distinctValues(int column) {
        return tuples.stream().map(tuple -> tuple.get(column)).distinct().count();
    }

    private IntStream columns() {
        return IntStream.range(0, fields.size());
    }
}
