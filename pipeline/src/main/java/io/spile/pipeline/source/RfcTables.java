package io.spile.pipeline.source;

import io.spile.pipeline.config.Tree;
import io.spile.pipeline.resource.FieldFormat;
import io.spile.pipeline.resource.Resource;
import io.spile.pipeline.resource.Scanned;
import io.spile.pipeline.resource.Selection;
import io.spile.pipeline.system.RfcLogon;
import io.spile.sources.scan.Column;
import io.spile.sources.table.ReadOptions;
import io.spile.sources.table.TableSource;
import io.spile.sources.table.Transport;
import io.spile.sources.table.clause.UserFilter;
import io.spile.sources.table.field.FieldKind;
import io.spile.sources.table.field.SapTable;
import io.spile.sources.table.field.TableField;
import io.spile.sql.table.ReadSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** {@code type = "rfc"}: tables and views. */
final class RfcTables {
    static final List<String> KEYS = List.of(
            "table_names",
            "columns",
            "abap_filters",
            "cursor_columns",
            "primary_keys",
            "max_rows",
            "write_disposition");

    private RfcTables() {}

    static List<Declared> declare(Sources sources, Tree source) {
        Items tables = new Items(source, "table_names");
        long maxRows = source.get("max_rows").number(0, Long.MAX_VALUE).orElse(0L);
        Transport transport = capped(ReadSettings.transport(sources.session().call()), sources.maxConnections());
        List<Function<RfcLogon, Declared>> checked = new ArrayList<>();
        for (Tree item : tables.all()) {
            String name = Items.sapName(item);
            Tree filter = tables.of(item, "abap_filters");
            String condition =
                    filter.checked(() -> UserFilter.parse(filter.text(""))).text();
            Selection selection = tables.selection(item, source.get("max_rows"), !condition.isEmpty());
            ReadOptions options = new ReadOptions(List.of(), filter.text(""), maxRows, "", sources.values(), transport);
            String subject = name + (condition.isEmpty() ? "" : " where " + condition);
            checked.add(logon -> new Declared(
                    name.toLowerCase(Locale.ROOT),
                    () -> lookUp(logon, name, subject, options.withReadModule(logon.readModule()), selection)));
        }
        RfcLogon logon = sources.credentials().rfc("erpl_rfc");
        return checked.stream().map(table -> table.apply(logon)).toList();
    }

    private static Resource lookUp(
            RfcLogon logon, String name, String subject, ReadOptions options, Selection selection) {
        SapTable table = TableSource.describe(logon.system(), name);
        // Two time stamps that differ in their seventh decimal arrive as one.
        boolean isUnique =
                !table.view() && table.key().stream().noneMatch(field -> field.kind() == FieldKind.TIMESTAMP);
        List<Column> typed = table.fields().stream()
                .map(field -> new Column(field.name(), field.columnType(false)))
                .toList();
        return new Scanned(
                logon.origin().at(subject),
                trail -> TableSource.of(logon.system(), table, options, trail),
                new Scanned.Facts(
                        table.key().stream().map(TableField::name).toList(),
                        isUnique,
                        typed,
                        FieldFormat.ofFields(table.fields())),
                selection,
                (int) options.transport().threads());
    }

    private static Transport capped(Transport wanted, int most) {
        long threads = wanted.threads() == 0 ? wanted.partitions() : wanted.threads();
        return new Transport(
                wanted.pushdown(),
                wanted.fetchSize(),
                Math.clamp(threads, 1, most),
                wanted.partitions(),
                wanted.windowRows());
    }
}
