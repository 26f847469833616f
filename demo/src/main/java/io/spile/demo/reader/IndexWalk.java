package io.spile.demo.reader;

import io.spile.demo.database.CellSink;
import io.spile.demo.database.Condition;
import io.spile.demo.database.Condition.And;
import io.spile.demo.database.Condition.Comparison;
import io.spile.demo.database.Condition.Like;
import io.spile.demo.database.Condition.Or;
import io.spile.demo.database.Operator;
import io.spile.demo.database.Selection;
import io.spile.demo.database.StoredTable;
import io.spile.demo.dictionary.TableField;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a selection costs a row store that has only the primary index.
 *
 * <p>The index is sought by the terms that AND joins: on the leading key fields by those that name values ({@code =},
 * {@code IN}), and then on one more field by those that name ranges ({@code <}, {@code <=}, {@code >}, {@code >=},
 * {@code BETWEEN}, the fixed start of a {@code LIKE}). An OR counts only if all of it is about that one field. The
 * database walks that range in key order, whether or not an order was asked for, and tests the rest of the clause on each
 * row until it has enough. It does not skip over a key field that the clause leaves open, or split an OR over several
 * fields into several walks.
 */
record IndexWalk(StoredTable table, Selection selection) {
    /** The rows that the database passes, matching or not. */
    long rowsPassed() {
        Condition range = keyRange();
        return table.unchanged(() -> table.count(lastKeyNeeded()
                .<Condition>map(key -> new And(List.of(range, upTo(key))))
                .orElse(range)));
    }

    private Condition keyRange() {
        List<Condition> terms = conjuncts(selection.condition()).toList();
        List<Condition> range = new ArrayList<>();
        for (TableField field : table.definition().keyFields()) {
            List<Condition> bounds =
                    terms.stream().flatMap(term -> bound(field, term).stream()).toList();
            range.addAll(bounds);
            if (bounds.stream().noneMatch(bound -> onlyCompares(bound, field, Operator.EQ::equals))) {
                break;
            }
        }
        return new And(range);
    }

    private static Stream<Condition> conjuncts(Condition condition) {
        return condition instanceof And(List<Condition> terms)
                ? terms.stream().flatMap(IndexWalk::conjuncts)
                : Stream.of(condition);
    }

    private static Optional<Condition> bound(TableField field, Condition term) {
        if (term instanceof Like like && like.field().equals(field)) {
            String fixedStart = like.pattern().split("[%_" + Pattern.quote("%" + like.escape()) + "]", 2)[0];
            return Optional.of(new Like(field, fixedStart + "%", ""));
        }
        return Optional.of(term).filter(_ -> onlyCompares(term, field, operator -> operator != Operator.NE));
    }

    private static boolean onlyCompares(Condition condition, TableField field, Predicate<Operator> allowed) {
        return switch (condition) {
            case Comparison comparison -> comparison.field().equals(field) && allowed.test(comparison.operator());
            case And(List<Condition> terms) -> terms.stream().allMatch(term -> onlyCompares(term, field, allowed));
            case Or(List<Condition> terms) -> terms.stream().allMatch(term -> onlyCompares(term, field, allowed));
            default -> false;
        };
    }

    /** The key of the match with which the database has enough, if there are so many. */
    private Optional<List<String>> lastKeyNeeded() {
        if (selection.limit() == Long.MAX_VALUE) {
            return Optional.empty();
        }
        Cells key = new Cells(new ArrayList<>());
        List<TableField> fields = table.definition().keyFields();
        table.select(new Selection(fields, selection.condition(), true, selection.limit() - 1, selection.limit()), key);
        return Optional.of(key.values()).filter(values -> !values.isEmpty());
    }

    private Condition upTo(List<String> key) {
        List<TableField> fields = table.definition().keyFields();
        Condition rest = Condition.always();
        for (int i = key.size() - 1; i >= 0; i--) {
            Condition same = new And(List.of(new Comparison(fields.get(i), Operator.EQ, key.get(i)), rest));
            rest = new Or(List.of(new Comparison(fields.get(i), Operator.LT, key.get(i)), same));
        }
        return rest;
    }

    private record Cells(List<String> values) implements CellSink {
        @Override
        public void startRow() {}

        @Override
        public void cell(int column, char[] text, int from, int to) {
            values.add(new String(text, from, to - from));
        }

        @Override
        public void endRow() {}
    }
}
