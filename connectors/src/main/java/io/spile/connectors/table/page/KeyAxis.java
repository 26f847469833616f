package io.spile.connectors.table.page;

import static java.time.format.DateTimeFormatter.BASIC_ISO_DATE;
import static java.util.stream.Collectors.joining;

import io.spile.connectors.table.field.FieldKind;
import io.spile.connectors.table.field.TableField;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Lays the values of a key field out along a line, so that a distance between two can be added to a third. */
sealed interface KeyAxis {
    BigDecimal position(KeyValue value);

    /** Nothing beyond the values that the field can hold: SAP dumps on such a literal. */
    Optional<KeyValue> valueAt(BigDecimal position);

    /** The axis on which to go on from {@code start}, at the pace that leads from {@code lower} to {@code upper}. */
    static Optional<KeyAxis> of(TableField field, KeyValue start, KeyValue lower, KeyValue upper) {
        List<KeyValue> values = List.of(start, lower, upper);
        if (!values.stream().allMatch(KeyValue::portable)) {
            return Optional.empty();
        }
        return switch (field.kind()) {
            case SMALL_INTEGER, INTEGER, PACKED ->
                Optional.of(new Numbers(field, Objects.requireNonNull(start.number())));
            case DATE ->
                values.stream().allMatch(value -> value.canBeSent(field)) ? Optional.of(new Days()) : Optional.empty();
            case TIME ->
                values.stream().allMatch(value -> value.canBeSent(field))
                        ? Optional.of(new Seconds())
                        : Optional.empty();
            case CHAR, NUMC, SHORT_STRING, RAW ->
                Optional.of(Characters.of(field, start.text(), lower.text(), upper.text()));
            default -> Optional.empty();
        };
    }

    /** @param known a value of the field, with as many decimals as a guess may have */
    record Numbers(TableField field, BigDecimal known) implements KeyAxis {
        @Override
        public BigDecimal position(KeyValue value) {
            return Objects.requireNonNull(value.number());
        }

        @Override
        public Optional<KeyValue> valueAt(BigDecimal position) {
            BigDecimal number = position.setScale(known.scale(), RoundingMode.CEILING);
            int bits = number.toBigInteger().bitLength();
            boolean fits = switch (field.dataType()) {
                case "INT1" -> bits <= Byte.SIZE;
                case "INT2", "PREC" -> bits < Short.SIZE;
                case "INT4" -> bits < Integer.SIZE;
                case "INT8" -> bits < Long.SIZE;
                default -> number.precision() - number.scale() <= field.length() - field.decimals();
            };
            return fits ? Optional.of(KeyValue.ofNumber(number)) : Optional.empty();
        }
    }

    record Days() implements KeyAxis {
        private static final LocalDate FIRST = LocalDate.of(1, 1, 1);
        private static final LocalDate LAST = LocalDate.of(9999, 12, 31);

        @Override
        public BigDecimal position(KeyValue value) {
            LocalDate day = value.text().startsWith("0000") ? FIRST : LocalDate.parse(value.text(), BASIC_ISO_DATE);
            return BigDecimal.valueOf(day.toEpochDay());
        }

        @Override
        public Optional<KeyValue> valueAt(BigDecimal position) {
            return position.doubleValue() > LAST.toEpochDay()
                    ? Optional.empty()
                    : Optional.of(KeyValue.ofText(
                            LocalDate.ofEpochDay(position.longValue()).format(BASIC_ISO_DATE)));
        }
    }

    record Seconds() implements KeyAxis {
        private static final DateTimeFormatter STORED = DateTimeFormatter.ofPattern("HHmmss");

        @Override
        public BigDecimal position(KeyValue value) {
            return BigDecimal.valueOf(LocalTime.parse(value.text(), STORED).toSecondOfDay());
        }

        @Override
        public Optional<KeyValue> valueAt(BigDecimal position) {
            return position.doubleValue() > LocalTime.MAX.toSecondOfDay()
                    ? Optional.empty()
                    : Optional.of(KeyValue.ofText(
                            LocalTime.ofSecondOfDay(position.longValue()).format(STORED)));
        }
    }

    /**
     * Document numbers, GUIDs and names, read as numbers in the smallest alphabet that has their characters.
     *
     * @param head the start that stays as it is, such as the {@code A} of {@code A000004711}
     */
    record Characters(String head, String alphabet, int length) implements KeyAxis {
        private static final String DIGITS = "0123456789";
        private static final String HEX = DIGITS + "ABCDEF";
        private static final String CAPITALS = HEX + "GHIJKLMNOPQRSTUVWXYZ";
        private static final String WORDS = " " + CAPITALS + "abcdefghijklmnopqrstuvwxyz";

        static Characters of(TableField field, String start, String lower, String upper) {
            int length = Stream.of(start, lower, upper, " ")
                    .mapToInt(String::length)
                    .max()
                    .orElseThrow();
            int differing = Arrays.mismatch(lower.toCharArray(), upper.toCharArray());
            int from = differing < 0 ? length - 1 : differing;
            String tails = Stream.of(start, lower, upper)
                    .map(text -> padded(text, length).substring(from))
                    .collect(joining());
            String alphabet = Stream.of(field.kind() == FieldKind.RAW ? HEX : DIGITS, HEX, CAPITALS)
                    .filter(each -> tails.chars().allMatch(character -> each.indexOf(character) >= 0))
                    .findFirst()
                    .orElse(WORDS);
            String head = padded(start, length).substring(0, from);
            while (!head.isEmpty() && alphabet.indexOf(head.charAt(head.length() - 1)) >= 0) {
                head = head.substring(0, head.length() - 1);
            }
            return new Characters(head, alphabet, length);
        }

        @Override
        public BigDecimal position(KeyValue value) {
            BigInteger position = BigInteger.ZERO;
            for (char character :
                    padded(value.text(), length).substring(head.length()).toCharArray()) {
                long lowerSymbols =
                        alphabet.chars().filter(symbol -> symbol < character).count();
                position = position.multiply(base()).add(BigInteger.valueOf(lowerSymbols));
            }
            return new BigDecimal(position);
        }

        @Override
        public Optional<KeyValue> valueAt(BigDecimal position) {
            StringBuilder text = new StringBuilder(head);
            BigInteger rest = position.toBigInteger();
            while (text.length() < length) {
                text.insert(head.length(), alphabet.charAt(rest.mod(base()).intValue()));
                rest = rest.divide(base());
            }
            return rest.signum() == 0
                    ? Optional.of(KeyValue.ofText(text.toString().stripTrailing()))
                    : Optional.empty();
        }

        private BigInteger base() {
            return BigInteger.valueOf(alphabet.length());
        }

        private static String padded(String text, int length) {
            return text + " ".repeat(length - text.length());
        }
    }
}
