package io.spile.sources.table;

import io.spile.rfc.RfcSystem;
import io.spile.sources.rfc.ReadConnections;
import io.spile.sources.scan.Column;
import io.spile.sources.scan.Scan;
import io.spile.sources.scan.ScanRequest;
import io.spile.sources.scan.Source;
import io.spile.sources.table.clause.Condition;
import io.spile.sources.table.clause.Pushdown;
import io.spile.sources.table.clause.UserFilter;
import io.spile.sources.table.field.FieldKind;
import io.spile.sources.table.field.SapTable;
import io.spile.sources.table.field.TableField;
import io.spile.sources.table.route.ReadModule;
import java.util.ArrayList;
import java.util.List;

/** A table, view or CDS view of an SAP system. */
public final class TableSource implements Source {
    /** The module that counts rows for a progress bar. {@link ReadModule} names those that read them. */
    public static final String COUNT_MODULE = RowEstimate.MODULE;

    private final RfcSystem system;
    private final SapTable table;
    private final List<TableField> fields;
    private final Condition filter;
    private final ReadOptions options;
    private final Trail trail;

    private TableSource(RfcSystem system, SapTable table, List<TableField> fields, ReadOptions options, Trail trail) {
        this.trail = trail;
        this.system = system;
        this.table = table;
        this.fields = fields;
        this.filter = UserFilter.parse(options.filter());
        this.options = options;
    }

    /** Logs on to look the table up, and off again. */
    public static Source open(RfcSystem system, String name, ReadOptions options) {
        return of(system, describe(system, name), options);
    }

    public static SapTable describe(RfcSystem system, String name) {
        return SapTable.of(
                system.name(),
                ReadConnections.lookUp(system, connection -> SapTable.lookUp(connection, system.name(), name, "")));
    }

    public static Source of(RfcSystem system, SapTable table, ReadOptions options) {
        return of(system, table, options, Trail.NONE);
    }

    /** For a read that may be stopped, and taken up again by another process. */
    public static Source of(RfcSystem system, SapTable table, ReadOptions options, Trail trail) {
        List<TableField> fields = select(table, options);
        if (!options.values().actualAmounts()) {
            return new TableSource(system, table, fields, options, trail);
        }
        return new ActualAmounts(
                table,
                fields,
                () -> CurrencyDecimals.read(system, options.readModule()),
                all -> new TableSource(system, table, all, options, trail));
    }

    private static List<TableField> select(SapTable table, ReadOptions options) {
        List<TableField> fields = new ArrayList<>(options.columns().isEmpty() ? table.fields() : List.of());
        for (String name : options.columns()) {
            TableField field = table.field(name.strip())
                    .orElseThrow(() -> table.cannotRead(
                            "it has no column %s. sap_describe_fields('%s') lists them".formatted(name, table.name())));
            if (fields.contains(field)) {
                throw table.cannotRead("COLUMNS names " + field.name() + " twice");
            }
            fields.add(field);
        }
        for (TableField field : fields) {
            if (options.values().strictTypes() && field.kind() == FieldKind.UNKNOWN) {
                throw table.cannotRead("the type of " + field
                        + " is unknown to Spile. SET erpl_rfc_strict_type_check = false reads it as text");
            }
        }
        return List.copyOf(fields);
    }

    @Override
    public List<Column> columns() {
        return fields.stream()
                .map(field -> new Column(
                        field.name(), field.columnType(options.values().exactText())))
                .toList();
    }

    @Override
    public Scan scan(ScanRequest request) {
        // MAX_ROWS picks its rows before the engine filters them, and a pushed predicate would pick others.
        boolean pushdown = options.transport().pushdown() && options.maxRows() == 0;
        Condition pushed = pushdown ? new Pushdown(table, fields).of(request.predicate()) : Condition.TRUE;
        List<TableField> projection =
                request.projection().stream().map(fields::get).toList();
        return new TableScan(system, table, projection, filter.and(pushed), options, trail);
    }
}
