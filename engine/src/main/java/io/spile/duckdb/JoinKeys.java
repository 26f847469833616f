package io.spile.duckdb;

import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.SourceException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The keys that one side of a join has shown, for the scan of the other side, which starts when they are complete. */
final class JoinKeys implements Hints.Listener {
    /** More take too much memory, and are then forgotten: the scan reads all rows. */
    static final int MAX_TUPLES = 250_000;

    private final List<Boolean> integers;
    private Set<List<String>> tuples = new HashSet<>();
    private volatile boolean givenUp;
    private boolean tapped;
    private boolean taken;

    /** @param integers for each value of a tuple, whether it is an integer, as which DuckDB then reads a text too */
    JoinKeys(List<Boolean> integers) {
        this.integers = List.copyOf(integers);
    }

    boolean wantsMore() {
        return !givenUp;
    }

    @Override
    public int width() {
        return integers.size();
    }

    @Override
    public synchronized void addAll(List<List<String>> more) {
        if (givenUp) {
            return;
        }
        tapped = true;
        if (tuples.addAll(more) && taken) {
            // The plan that was checked rules this out, but DuckDB plans again, and statistics may have changed.
            throw new SourceException("DuckDB has changed the order of a join since its keys were sent to SAP, so rows"
                    + " could be missing. Run the statement again");
        }
        if (tuples.size() > MAX_TUPLES) {
            givenUp = true;
            tuples = Set.of();
        }
    }

    synchronized boolean wereTaken() {
        return taken;
    }

    /** The rows of the scan that can find a partner. From now on a new key is an error. */
    synchronized Predicate take(List<Integer> columns, List<Column> all) {
        taken = true;
        // The other side is empty, and the join ends at once. Or else it comes second after all, and an empty scan
        // would keep it from ever being read, and so from showing that.
        givenUp = givenUp || !tapped;
        try {
            return givenUp
                    ? Predicate.ALWAYS
                    : new Predicate.Keys(
                            columns,
                            tuples.stream()
                                    .map(tuple -> values(tuple, columns, all))
                                    .toList());
        } catch (NumberFormatException | DateTimeParseException beyondJava) {
            return Predicate.ALWAYS;
        }
    }

    private List<Object> values(List<String> tuple, List<Integer> columns, List<Column> all) {
        return IntStream.range(0, tuple.size())
                .mapToObj(at -> value(tuple.get(at), all.get(columns.get(at)).type(), integers.get(at)))
                .toList();
    }

    private static Object value(String text, ColumnType type, boolean isInteger) {
        return switch (type) {
            case ColumnType.Decimal _ -> new BigDecimal(text).stripTrailingZeros();
            case ColumnType.Simple.VARCHAR -> isInteger ? (Object) Long.valueOf(text) : text;
            case ColumnType.Simple.DATE -> LocalDate.parse(text);
            case ColumnType.Simple.BLOB -> HexFormat.of().parseHex(text);
            default -> Long.valueOf(text);
        };
    }
}
