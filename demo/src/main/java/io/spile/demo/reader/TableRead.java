package io.spile.demo.reader;

import io.spile.demo.database.CellSink;
import io.spile.demo.database.Condition;
import io.spile.demo.database.Selection;
import io.spile.demo.database.StoredTable;
import io.spile.demo.dictionary.Attribute;
import io.spile.demo.dictionary.TableDefinition;
import io.spile.demo.dictionary.TableField;
import io.spile.demo.dictionary.TableKind;
import io.spile.demo.server.Invocation;
import io.spile.demo.users.User;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One call of a table reader. The checks come in SAP's order, since that decides which error a caller sees. */
final class TableRead {
    private final TableReaders system;
    private final Edition edition;
    private final TableCall call;
    private final Invocation invocation;
    private final User user;
    private final Refusals refusals;

    TableRead(TableReaders system, Edition edition, TableCall call, Invocation invocation) {
        this.system = system;
        this.edition = edition;
        this.call = call;
        this.invocation = invocation;
        this.user = User.valueOf(invocation.session().user());
        this.refusals = new Refusals(edition, call.table());
    }

    void run() {
        StoredTable table = permittedTable();
        Query query = new Query(table.definition(), edition, call, refusals);
        List<TableField> fields = query.fields();
        List<Slot> slots = Slot.layOut(fields, edition, call.delimiter().length());
        invocation.set("FIELDS", slots.stream().map(this::describe).toList());
        screenClause();
        if (call.noData()) {
            return;
        }
        if (call.stringLines()) {
            answerInStrings(table, query.selection(visibleRows(table.definition())));
            return;
        }
        Optional<Integer> lineLength = edition.lineLengths().stream()
                .filter(length -> length >= slots.getLast().end())
                .findFirst();
        if (lineLength.isEmpty() && !edition.isRework()) {
            throw refusals.lineTooWide();
        }
        Selection selection = query.selection(visibleRows(table.definition()));
        if (lineLength.isPresent()) {
            answerInSlots(table, selection, slots, lineLength.get());
        } else if (findsRow(table, selection, slots)) {
            // The reworks notice the width only when they format a row.
            throw refusals.lineTooWide();
        }
    }

    private StoredTable permittedTable() {
        if (call.module().startsWith("/SAPDS/") && !user.mayUseDataServices()) {
            throw refusals.notAuthorized();
        }
        StoredTable table = system.database().find(call.table()).orElseThrow(refusals::noSuchTable);
        if (!user.mayRead(table.definition().name())) {
            throw refusals.notAuthorized();
        }
        if (table.definition().kind() == TableKind.INTTAB) {
            throw refusals.nothingToRead();
        }
        return table;
    }

    /** The early rework refuses only where an administrator has set up a list of tables. Here one has. */
    private void screenClause() {
        if (Screening.suspects(edition, call.options())) {
            system.monitor().audited(call.clause());
            throw refusals.suspectClause(call.clause());
        }
    }

    /** ABAP SQL adds the client, and a CDS entity's access control, without a word. */
    private Condition visibleRows(TableDefinition table) {
        Condition inClient = Condition.inClient(table, invocation.session().client());
        return table.kind() == TableKind.CDS ? new Condition.And(List.of(inClient, user.grantedRows(table))) : inClient;
    }

    private Map<String, Object> describe(Slot slot) {
        TableField field = slot.field();
        return Map.of(
                "FIELDNAME", field.name(),
                "OFFSET", slot.offset(),
                "LENGTH", edition.reportedLength(field),
                "TYPE", String.valueOf(field.type().letter()),
                "FIELDTEXT", field.get(Attribute.TEXT));
    }

    private void answerInStrings(StoredTable table, Selection selection) {
        StringLines lines = new StringLines(selection.fields(), call.delimiter(), edition, user.notation());
        int lineLength =
                selection.fields().stream().mapToInt(TableField::length).sum();
        select(table, selection, allowance(table.definition(), selection, lineLength), lines);
        invocation.setLines("ET_DATA", lines.lines());
    }

    private void answerInSlots(StoredTable table, Selection selection, List<Slot> slots, int lineLength) {
        Quota.Allowance allowance = allowance(table.definition(), selection, lineLength);
        long maxLines = Math.min(selection.limit(), allowance.rows() + 1) - selection.skip();
        FixedLines lines = new FixedLines(slots, call.delimiter(), maxLines);
        select(table, selection, allowance, lines);
        invocation.setRows(edition.outputTable(lineLength), lines.images(), lines.imageBytes(), lines.count());
        if (edition == Edition.DATA_SERVICES_2) {
            invocation.set("OUT_TABLE", edition.outputTable(lineLength));
        }
    }

    private boolean findsRow(StoredTable table, Selection selection, List<Slot> slots) {
        FixedLines line = new FixedLines(slots, call.delimiter(), 1);
        system.monitor().read(table.select(selection.upTo(selection.skip() + 1), line));
        return line.count() > 0;
    }

    /** The reworks hold every row that they read at the table's full width, however few fields were asked for. */
    private Quota.Allowance allowance(TableDefinition table, Selection selection, int lineLength) {
        int rowBytes = edition.isRework() ? table.rowBytes() : 0;
        return system.quota().allowance(selection.skip(), rowBytes, lineLength * Character.BYTES);
    }

    private void select(StoredTable table, Selection selection, Quota.Allowance allowance, CellSink lines) {
        system.trouble().check(call, table, selection, refusals);
        long rowsRead = table.select(selection.upTo(allowance.rows() + 1), lines);
        system.monitor().read(rowsRead);
        allowance.check(rowsRead);
    }
}
