package io.spile.connectors.display;

import io.spile.connectors.table.ShownColumn;
import io.spile.connectors.table.field.TableField;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.Notation;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.Vector;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A field in which SAP fills a number up with zeros, shown without them. A program may have stored a number unfilled all the same. That
 * is shown as it is, and so conditions must ask for both.
 *
 * @param widths to which SAP fills
 */
record WithoutZeros(TableField field, List<Integer> widths) implements ShownColumn {
    static Optional<ShownColumn> of(TableField field) {
        return field.padsNumbers() && field.conversionExit().matches("ALPHA|MATN1")
                ? Optional.of(new WithoutZeros(
                        field,
                        Stream.of(field.paddedLength(), field.length())
                                .distinct()
                                .toList()))
                : Optional.empty();
    }

    @Override
    public Column column() {
        return new Column(field.name(), ColumnType.Simple.VARCHAR);
    }

    @Override
    public Vector show(Vector stored, int rows, List<List<@Nullable String>> terms) {
        Vector.Bytes cells = (Vector.Bytes) stored;
        byte[] bytes = new byte[cells.bytes().length];
        int[] offsets = new int[rows + 1];
        for (int row = 0; row < rows; row++) {
            int end = cells.offsets()[row + 1];
            int start = start(cells.bytes(), cells.offsets()[row], end);
            System.arraycopy(cells.bytes(), start, bytes, offsets[row], end - start);
            offsets[row + 1] = offsets[row] + end - start;
        }
        return new Vector.Bytes(bytes, offsets, stored.nulls());
    }

    @Override
    public Optional<List<Object>> storedAs(Object shown) {
        // A number in a join stands for the texts that spell it, with zeros or without.
        if (!(shown instanceof String text)) {
            return Optional.of(List.of(shown));
        }
        Stream<String> filled =
                widths.stream().filter(width -> width > text.length()).map(width -> filled(text, width));
        return Optional.of(Stream.concat(Stream.of(text), filled)
                .filter(stored -> shown(stored).equals(text))
                .map(Object.class::cast)
                .toList());
    }

    @Override
    public Predicate onStoredValues(int position, List<Predicate> leaves) {
        List<Predicate> terms = new ArrayList<>();
        List<Predicate.Comparison> bounds = new ArrayList<>();
        for (Predicate leaf : leaves) {
            if (leaf instanceof Predicate.Comparison other && other.operator() == Predicate.Operator.NOT_EQUAL) {
                storedAs(other.value())
                        .orElseThrow()
                        .forEach(value -> terms.add(new Predicate.Comparison(position, other.operator(), value)));
            } else if (leaf instanceof Predicate.Comparison bound) {
                bounds.add(bound);
            } else if (leaf instanceof Predicate.Like like) {
                terms.add(new Predicate.Or(List.of(like, new Predicate.Like(position, "0%" + like.pattern()))));
            } else {
                terms.add(leaf);
            }
        }
        if (!bounds.isEmpty()) {
            terms.add(within(position, bounds));
        }
        return new Predicate.And(terms);
    }

    /** Text sorts 41 between 400000 and 499999, so the numbers of each count of digits have a range of their own. */
    private Predicate within(int position, List<Predicate.Comparison> bounds) {
        List<Predicate> ranges = new ArrayList<>(List.of(new Predicate.And(List.copyOf(bounds))));
        for (int width : widths) {
            for (int digits = 0; digits < width; digits++) {
                BigInteger low = digits == 0 ? BigInteger.ZERO : BigInteger.TEN.pow(digits - 1);
                BigInteger end = BigInteger.TEN.pow(digits);
                for (Predicate.Comparison bound : bounds) {
                    if (bound.operator().holds(1)) {
                        low = firstAbove(bound, low, end);
                    } else {
                        end = firstAbove(bound, low, end);
                    }
                }
                if (low.compareTo(end) < 0) {
                    ranges.add(new Predicate.And(List.of(
                            new Predicate.Comparison(
                                    position, Predicate.Operator.GREATER_OR_EQUAL, filled(low.toString(), width)),
                            new Predicate.Comparison(
                                    position,
                                    Predicate.Operator.LESS_OR_EQUAL,
                                    filled(end.subtract(BigInteger.ONE).toString(), width)))));
                }
            }
        }
        return new Predicate.Or(ranges);
    }

    /** Among numbers of one length: the first that meets a lower bound, or fails an upper one. */
    private static BigInteger firstAbove(Predicate.Comparison bound, BigInteger from, BigInteger to) {
        BigInteger low = from;
        BigInteger end = to;
        while (low.compareTo(end) < 0) {
            BigInteger middle = low.add(end).shiftRight(1);
            String shown = middle.signum() == 0 ? "" : middle.toString();
            if (bound.operator().holds(shown.compareTo((String) bound.value()))
                    == bound.operator().holds(1)) {
                end = middle;
            } else {
                low = middle.add(BigInteger.ONE);
            }
        }
        return low;
    }

    private String shown(String stored) {
        byte[] bytes = stored.getBytes(StandardCharsets.UTF_8);
        return stored.substring(start(bytes, 0, bytes.length));
    }

    /** Where the shown part of a value begins. */
    private int start(byte[] bytes, int from, int end) {
        if (!widths.contains(end - from)) {
            return from;
        }
        int start = from;
        for (int at = from; at < end; at++) {
            if (bytes[at] < '0' || bytes[at] > '9') {
                return from;
            }
            start += at == start && bytes[at] == '0' ? 1 : 0;
        }
        return start;
    }

    private static String filled(String digits, int width) {
        return "0".repeat(width - digits.length()) + digits;
    }

    @Override
    public Notation notation() {
        return Notation.WITHOUT_LEADING_ZEROS;
    }
}
