package io.spile.duckdb;

import io.spile.spi.scan.Column;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.RowSource;
import io.spile.spi.scan.Scan;
import io.spile.spi.scan.ScanRequest;
import io.spile.spi.scan.Source;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Leaves out every row that its predicate allows it to, so that a predicate which is too narrow loses rows. */
record StrictSource(List<Column> columns, List<List<Object>> rows, List<ScanRequest> requests) implements Source {
    StrictSource(List<Column> columns, List<List<Object>> rows) {
        this(columns, rows, new CopyOnWriteArrayList<>());
    }

    @Override
    public Scan scan(ScanRequest request) {
        requests.add(request);
        return new RowSource(
                        columns,
                        () -> rows.stream()
                                .filter(row -> holds(request.predicate(), row))
                                .toList())
                .scan(request);
    }

    private static boolean holds(Predicate predicate, List<Object> row) {
        return switch (predicate) {
            case Predicate.And and -> and.terms().stream().allMatch(term -> holds(term, row));
            case Predicate.Or or -> or.terms().stream().anyMatch(term -> holds(term, row));
            case Predicate.IsNull test -> row.get(test.column()) == null;
            case Predicate.IsNotNull test -> row.get(test.column()) != null;
            case Predicate.Comparison test ->
                row.get(test.column()) != null && test.operator().holds(compare(row.get(test.column()), test.value()));
            case Predicate.In in ->
                row.get(in.column()) != null
                        && in.values().stream().anyMatch(value -> compare(row.get(in.column()), value) == 0);
            case Predicate.Like like ->
                row.get(like.column()) instanceof String text && text.matches(regex(like.pattern()));
            case Predicate.NumberRange range ->
                number(row.get(range.column())) instanceof Long number
                        && number >= range.lowest()
                        && number <= range.highest();
            case Predicate.Keys keys ->
                keys.tuples().stream()
                        .anyMatch(tuple -> IntStream.range(0, tuple.size())
                                .allMatch(at -> isKey(row.get(keys.columns().get(at)), tuple.get(at))));
        };
    }

    private static boolean isKey(Object value, Object key) {
        return (value instanceof String && key instanceof Long)
                ? key.equals(number(value))
                : value != null && compare(value, key) == 0;
    }

    private static Object number(Object value) {
        return value instanceof String text && text.matches("[0-9]{1,18}") ? Long.valueOf(text) : null;
    }

    /** A constant of another class than its column's fails here. */
    @SuppressWarnings("unchecked")
    private static int compare(Object value, Object constant) {
        return ((Comparable<Object>) value).compareTo(constant);
    }

    private static String regex(String like) {
        StringBuilder regex = new StringBuilder();
        for (int i = 0; i < like.length(); i++) {
            char c = like.charAt(i);
            regex.append(c == '%' ? ".*" : c == '_' ? "." : Pattern.quote("" + (c == '\\' ? like.charAt(++i) : c)));
        }
        return regex.toString();
    }
}
