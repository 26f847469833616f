package io.spile.connectors.table;

import io.spile.connectors.table.field.SapTable;
import io.spile.connectors.table.field.TableField;
import io.spile.spi.scan.Batch;
import io.spile.spi.scan.BatchReader;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.Scan;
import io.spile.spi.scan.ScanPlan;
import io.spile.spi.scan.ScanRequest;
import io.spile.spi.scan.Source;
import io.spile.spi.scan.Split;
import io.spile.spi.scan.Vector;
import io.spile.spi.scan.Vectors;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table with its amounts as people know them. A CURR field counts the smallest unit of its currency, whatever
 * decimals it declares, so 100 yen are stored as 1.00.
 */
final class ActualAmounts implements Source {
    private final SapTable table;
    private final int visibleColumns;
    /** The user's columns, then any currency fields that are not among them. */
    private final List<TableField> fields;

    private final Source stored;
    private final Supplier<CurrencyDecimals> currencies;

    ActualAmounts(
            SapTable table,
            List<TableField> columns,
            Supplier<CurrencyDecimals> currencies,
            Function<List<TableField>, Source> storedSource) {
        this.currencies = currencies;
        this.table = table;
        this.visibleColumns = columns.size();
        this.fields = Stream.concat(
                        columns.stream(),
                        columns.stream().filter(ActualAmounts::isAmount).flatMap(amount -> currencyOf(amount).stream()))
                .distinct()
                .toList();
        this.stored = storedSource.apply(fields);
    }

    private static boolean isAmount(TableField field) {
        return field.dataType().equals("CURR");
    }

    private Optional<TableField> currencyOf(TableField amount) {
        return table.field(amount.refField()).filter(field -> amount.refTable().equalsIgnoreCase(table.name()));
    }

    private static ColumnType actualType(TableField amount) {
        return new ColumnType.Decimal(amount.length() + CurrencyDecimals.MAX, CurrencyDecimals.MAX);
    }

    @Override
    public List<Column> columns() {
        List<Column> columns = stored.columns();
        return IntStream.range(0, visibleColumns)
                .mapToObj(column -> isAmount(fields.get(column))
                        ? new Column(fields.get(column).name(), actualType(fields.get(column)))
                        : columns.get(column))
                .toList();
    }

    @Override
    public Scan scan(ScanRequest request) {
        List<Integer> projection = new ArrayList<>(request.projection());
        List<Amount> amounts = new ArrayList<>();
        for (int position = 0; position < request.projection().size(); position++) {
            TableField field = fields.get(projection.get(position));
            if (isAmount(field)) {
                TableField currency = currencyOf(field).orElseThrow(() -> noCurrency(field));
                amounts.add(new Amount(field, position, projection.size()));
                projection.add(fields.indexOf(currency));
            }
        }
        return new Shifted(
                stored.scan(new ScanRequest(projection, withoutAmounts(request.predicate()))),
                amounts,
                request.projection().size());
    }

    @Override
    public Optional<ScanPlan> plan(Predicate predicate) {
        return stored.plan(withoutAmounts(predicate));
    }

    @Override
    public boolean isSortedBy(List<Integer> columns, Predicate predicate) {
        return columns.stream().map(fields::get).noneMatch(ActualAmounts::isAmount)
                && stored.isSortedBy(columns, withoutAmounts(predicate));
    }

    @Override
    public OptionalLong estimatedRows() {
        return stored.estimatedRows();
    }

    @Override
    public double selectivity(Predicate predicate) {
        return stored.selectivity(withoutAmounts(predicate));
    }

    @Override
    public OptionalLong sampledRows() {
        return stored.sampledRows();
    }

    private Predicate withoutAmounts(Predicate predicate) {
        return Predicate.ignoring(column -> isAmount(fields.get(column)), predicate);
    }

    private RuntimeException noCurrency(TableField amount) {
        return table.cannotRead(("AMOUNTS='actual' needs the currency of %s, which is not in this table but in %s-%s."
                        + " Leave that column out, or read amounts as stored and join that table and TCURX")
                .formatted(amount.name(), amount.refTable(), amount.refField()));
    }

    /** Where an amount and its currency are in the stored batches. */
    private record Amount(TableField field, int position, int currencyPosition) {
        Vector actual(Batch batch, CurrencyDecimals decimals) {
            ColumnType storedType = field.columnType(false);
            List<@Nullable Object> values = new ArrayList<>(batch.rowCount());
            for (int row = 0; row < batch.rowCount(); row++) {
                Object value = Vectors.get(storedType, batch.vectors().get(position), row);
                Object currency =
                        Vectors.get(ColumnType.Simple.VARCHAR, batch.vectors().get(currencyPosition), row);
                values.add(
                        value instanceof BigDecimal units && currency instanceof String code
                                ? units.scaleByPowerOfTen(field.decimals() - decimals.of(code))
                                : null);
            }
            return Vectors.of(actualType(field), values);
        }
    }

    private final class Shifted implements Scan {
        private final Scan scan;
        private final List<Amount> amounts;
        private final int columnCount;
        private @Nullable CurrencyDecimals decimals;

        Shifted(Scan scan, List<Amount> amounts, int columnCount) {
            this.scan = scan;
            this.amounts = amounts;
            this.columnCount = columnCount;
        }

        @Override
        public @Nullable Split nextSplit() {
            return scan.nextSplit();
        }

        @Override
        public List<Split> allSplits() {
            return scan.allSplits();
        }

        @Override
        public BatchReader open(Split split) {
            if (!amounts.isEmpty()) {
                // Now, so that a serial read never has two connections.
                decimals();
            }
            BatchReader batches = scan.open(split);
            return new BatchReader() {
                @Override
                public @Nullable Batch next() {
                    Batch batch = batches.next();
                    return batch == null ? null : shift(batch);
                }

                @Override
                public void close() {
                    batches.close();
                }
            };
        }

        private Batch shift(Batch batch) {
            List<Vector> vectors = new ArrayList<>(batch.vectors().subList(0, columnCount));
            amounts.forEach(amount -> vectors.set(amount.position(), amount.actual(batch, decimals())));
            return new Batch(batch.rowCount(), vectors);
        }

        private synchronized CurrencyDecimals decimals() {
            if (decimals == null) {
                decimals = currencies.get();
            }
            return decimals;
        }

        @Override
        public int parallelism() {
            return scan.parallelism();
        }

        @Override
        public boolean isInOrder() {
            return scan.isInOrder();
        }

        @Override
        public List<String> notices() {
            return scan.notices();
        }

        @Override
        public OptionalDouble progress() {
            return scan.progress();
        }

        @Override
        public void close() {
            scan.close();
        }
    }
}
