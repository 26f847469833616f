package io.spile.connectors.table;

import io.spile.connectors.rfc.ReadConnections;
import io.spile.connectors.table.clause.Condition;
import io.spile.connectors.table.clause.UserFilter;
import io.spile.connectors.table.field.FieldKind;
import io.spile.connectors.table.field.SapTable;
import io.spile.connectors.table.field.TableField;
import io.spile.connectors.table.route.ReadModule;
import io.spile.rfc.RfcSystem;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.Notation;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.Resumption;
import io.spile.spi.scan.Scan;
import io.spile.spi.scan.ScanPlan;
import io.spile.spi.scan.ScanRequest;
import io.spile.spi.scan.Source;
import io.spile.spi.scan.SourceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** A table, view or CDS view of an SAP system. */
public final class TableSource implements Source {
    /** The module that counts rows for a progress bar. {@link ReadModule} names those that read them. */
    public static final String COUNT_MODULE = ReadProgress.MODULE;

    private static final long LARGE_TABLE_ROWS = 1 << 21;
    private static final int MAX_DOUBLINGS = 8;
    private static final int SAMPLE_ROWS = 256;

    private final RfcSystem system;
    private final SapTable table;
    private final List<ShownColumn> shown;
    private final Condition filter;
    private final ReadOptions options;
    private final Resumption resumption;
    private final Optional<ReadConnections> shared;

    /** @param shared connections that its scans use, and leave open */
    TableSource(
            RfcSystem system,
            SapTable table,
            List<ShownColumn> shown,
            ReadOptions options,
            Resumption resumption,
            Optional<ReadConnections> shared) {
        this.system = system;
        this.table = table;
        this.shown = shown;
        this.filter = UserFilter.parse(options.filter());
        this.options = options;
        this.resumption = resumption;
        this.shared = shared;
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

    /** With the values as stored. */
    public static Source of(RfcSystem system, SapTable table, ReadOptions options) {
        return of(system, table, options, Resumption.NONE);
    }

    /** For a read that may be stopped, and taken up again by another process. */
    public static Source of(RfcSystem system, SapTable table, ReadOptions options, Resumption resumption) {
        return new TableSource(system, table, select(table, options), options, resumption, Optional.empty());
    }

    static List<ShownColumn> select(SapTable table, ReadOptions options) {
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
        return fields.stream()
                .<ShownColumn>map(field ->
                        new ShownColumn.AsStored(field, options.values().exactText()))
                .toList();
    }

    @Override
    public List<Column> columns() {
        return shown.stream().map(ShownColumn::column).toList();
    }

    @Override
    public Scan scan(ScanRequest request) {
        List<ShownColumn> projection =
                request.projection().stream().map(shown::get).toList();
        return new TableScan(system, shared, query(request.predicate()), projection, resumption);
    }

    @Override
    public Optional<ScanPlan> plan(Predicate predicate) {
        List<String> clauses = query(predicate).filter().clauses().stream()
                .filter(clause -> !clause.equals(Condition.TRUE))
                .map(clause -> clause.equals(Condition.FALSE) ? "nothing, since no row can match" : clause.text())
                .toList();
        return Optional.of(new ScanPlan(table.name() + " on " + table.system(), clauses));
    }

    @Override
    public boolean isSortedBy(List<Integer> columns, Predicate predicate) {
        return options.transport().parallelRanges() == 1
                && columns.stream().map(shown::get).allMatch(ShownColumn.AsStored.class::isInstance)
                && query(predicate).isKeyOrder(columns);
    }

    /** Counting would cost SAP a scan. All that is known is that items outnumber their headers, and have a longer key. */
    @Override
    public OptionalLong estimatedRows() {
        long rows = LARGE_TABLE_ROWS << Math.min(table.key().size(), MAX_DOUBLINGS);
        return OptionalLong.of(options.maxRows() == 0 ? rows : Math.min(rows, options.maxRows()));
    }

    @Override
    public Notation notation(int column) {
        return shown.get(column).notation();
    }

    @Override
    public double selectivity(Predicate predicate) {
        return query(predicate).selectivity();
    }

    @Override
    public OptionalLong sampledRows() {
        // A view may have to be computed whole for its first rows.
        if (table.view()) {
            return estimatedRows();
        }
        try (ReadConnections connections = new ReadConnections(system, 1)) {
            OptionalInt rows = query(Predicate.ALWAYS).read(connections).rowsIfFewerThan(SAMPLE_ROWS);
            return rows.isPresent() ? OptionalLong.of(rows.getAsInt()) : estimatedRows();
        } catch (SourceException unreadable) {
            // The statement may need no row of it, and if it does, its scan will say what is wrong.
            return estimatedRows();
        }
    }

    private TableQuery query(Predicate predicate) {
        // MAX_ROWS picks its rows before the engine filters them, and a pushed predicate would pick others.
        boolean pushdown = options.transport().pushdown() && options.maxRows() == 0;
        StoredPredicate stored = new StoredPredicate(shown, pushdown ? predicate : Predicate.ALWAYS);
        return new TableQuery(
                table,
                shown.stream().map(ShownColumn::field).toList(),
                stored.get(),
                filter,
                options,
                stored.notices());
    }
}
