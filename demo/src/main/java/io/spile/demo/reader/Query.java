package io.spile.demo.reader;

import io.spile.demo.database.Condition;
import io.spile.demo.database.Selection;
import io.spile.demo.dictionary.TableDefinition;
import io.spile.demo.dictionary.TableField;
import io.spile.demo.dictionary.TableKind;
import java.util.List;

/** Turns a reader's arguments into the SELECT that it sends, or refuses them. */
record Query(TableDefinition table, Edition edition, TableCall call, Refusals refusals) {
    /** The fields of the answer, which need not be those that were asked for. */
    List<TableField> fields() {
        // The classic program keeps strings in its list, and then dumps.
        boolean keepsStrings = call.stringLines() || edition.castsWholeRow();
        List<TableField> fields = requested().stream()
                .filter(field -> keepsStrings || !field.type().isDeep())
                .toList();
        if (fields.isEmpty()) {
            throw refusals.nothingToRead();
        }
        return fields;
    }

    /** @param visible the rows that ABAP SQL lets this session see */
    Selection selection(Condition visible) {
        if (edition.castsWholeRow()
                && table.fields().stream().anyMatch(field -> field.type().isDeep())) {
            throw refusals.illegalCast();
        }
        checkPaging();
        List<TableField> fields = fields();
        try {
            checkLengthFields(fields);
            checkOrder();
            Condition condition = new Condition.And(List.of(visible, clause()));
            long skip = Math.max(0, call.rowSkips());
            long limit = call.rowCount() > 0 ? skip + call.rowCount() : Long.MAX_VALUE;
            return new Selection(fields, condition, call.sorted(), skip, limit);
        } catch (ClauseException e) {
            throw refusals.badStatement(e);
        }
    }

    private List<TableField> requested() {
        if (call.fields().isEmpty()) {
            return table.fields();
        }
        if (edition == Edition.EARLY) {
            return table.fields().stream()
                    .filter(field -> call.fields().contains(field.name()))
                    .toList();
        }
        return call.fields().stream()
                .map(name -> table.field(name).orElseThrow(refusals::unknownField))
                .toList();
    }

    private void checkPaging() {
        if (edition != Edition.CURRENT || call.rowSkips() <= 0) {
            return;
        }
        if (!call.sorted()) {
            throw refusals.badOption("ROWSKIPS requires GET_SORTED");
        }
        if (call.rowCount() <= 0 || call.rowSkips() % call.rowCount() != 0) {
            throw refusals.badOption("ROWSKIPS MOD ROWCOUNT <> 0");
        }
    }

    /** The other readers select every column, and so always have the length. */
    private void checkLengthFields(List<TableField> fields) {
        for (int i = 0; i < fields.size(); i++) {
            TableField field = fields.get(i);
            if (edition.isRework() && field.type().needsLengthField()) {
                TableField length = table.fields().get(table.fields().indexOf(field) - 1);
                if (i == 0 || !fields.get(i - 1).equals(length)) {
                    throw ClauseException.invalid(field.name() + " must follow its length field");
                }
            }
        }
    }

    private void checkOrder() {
        if (call.sorted() && table.kind() == TableKind.VIEW && table.keyFields().equals(table.fields())) {
            throw ClauseException.invalid("ORDER BY PRIMARY KEY is not allowed for this view");
        }
    }

    private Condition clause() {
        return ClauseParser.parse(call.options(), table, edition == Edition.CURRENT);
    }
}
