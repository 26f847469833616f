package io.spile.connectors.table;

import io.spile.connectors.rfc.RfcSystems;
import io.spile.connectors.table.clause.UserFilter;
import io.spile.connectors.table.field.FieldKind;
import io.spile.connectors.table.field.SapTable;
import io.spile.connectors.table.field.TableField;
import io.spile.rfc.RfcSystem;
import io.spile.spi.Context;
import io.spile.spi.Dataset;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.Resumption;
import io.spile.spi.scan.Source;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** @param name as the user gave it, which a stored origin holds */
record TableDataset(Context context, RfcSystem system, String name, SapTable table, ReadOptions options)
        implements Dataset {
    @Override
    public Source source() {
        return source(Resumption.NONE);
    }

    @Override
    public Source source(Resumption resumption) {
        return TableSource.of(system, table, options, resumption);
    }

    @Override
    public Optional<String> origin() {
        String condition = UserFilter.parse(options.filter()).text();
        return Optional.of(name
                + (options.values().actualAmounts() ? " in actual amounts" : "")
                + (condition.isEmpty() ? "" : " where " + condition)
                + " of " + RfcSystems.identity(context, system).text());
    }

    @Override
    public List<String> key() {
        return table.key().stream().map(TableField::name).toList();
    }

    /** Two time stamps that differ in their seventh decimal arrive as one. */
    @Override
    public boolean isKeyUnique() {
        return !table.view() && table.key().stream().noneMatch(field -> field.kind() == FieldKind.TIMESTAMP);
    }

    @Override
    public List<Column> typedColumns() {
        return source().columns().stream()
                .map(column -> column.type() == ColumnType.Simple.VARCHAR
                        ? new Column(
                                column.name(),
                                table.field(column.name()).orElseThrow().columnType(false))
                        : column)
                .toList();
    }

    @Override
    public Map<String, Width> widths() {
        return TableField.widths(table.fields());
    }

    @Override
    public int connections() {
        return options.transport().connections();
    }

    @Override
    public long firstSplitRows() {
        return options.transport().windowRows();
    }
}
