package io.spile.connectors.table.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.spile.connectors.table.field.TableField;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** SAP dumps on a literal that its field cannot hold, and a guess that is not ahead would have a read stand still. */
class GuessTest {
    /** @param values where to start, and two that set the pace */
    record Sample(TableField field, List<KeyValue> values, Predicate<String> fits) {}

    @Property(seed = "1", tries = 5000)
    void aGuessFitsItsFieldAndLiesAhead(
            @ForAll("samples") Sample sample, @ForAll @IntRange(min = 1, max = 300_000) int rows) {
        List<Key> keys =
                sample.values().stream().map(value -> new Key(List.of(value))).toList();
        List<Key> pace = keys.subList(1, 3).stream().sorted().toList();
        List<TableField> fields = List.of(sample.field());
        Density density = new Density(pace.get(0), pace.get(1), 1000, fields);
        if (density.field() > 0) {
            return;
        }
        for (Optional<Cut> guess :
                List.of(density.ahead(keys.getFirst(), rows), density.valuesAhead(keys.getFirst(), 8))) {
            guess.ifPresent(cut -> {
                assertThat(cut.prefix()).isGreaterThan(keys.getFirst());
                assertThat(cut.prefix().canBeSent(fields)).isTrue();
                assertThat(cut.prefix().get(0).text()).matches(sample.fits());
            });
        }
    }

    @Test
    void aGuessKeepsThePaceAndTheLettersInFront() {
        List<TableField> fields = List.of(field("CHAR", 10, 0));
        Density density = new Density(key("A000000100"), key("A000000200"), 400, fields);
        assertThat(density.ahead(key("B000000990"), 800).map(Cut::prefix)).hasValue(key("B000001190"));
    }

    @Provide
    Arbitrary<Sample> samples() {
        Arbitrary<String> days = Arbitraries.longs()
                .between(0, 3_652_058)
                .map(day -> LocalDate.of(1, 1, 1).plusDays(day).format(DateTimeFormatter.BASIC_ISO_DATE));
        return Arbitraries.oneOf(List.of(
                texts(
                        "CHAR",
                        6,
                        Arbitraries.strings().withChars("019AFZaz -{'(ü\t").ofMaxLength(6),
                        ".{0,5}[^ ]"),
                texts("NUMC", 4, Arbitraries.strings().withChars("0189 A").ofLength(4), "[0-9]{4}"),
                texts("RAW", 2, Arbitraries.strings().withChars("019AF").ofLength(4), "[0-9A-F]{4}"),
                texts("TIMS", 6, Arbitraries.strings().withChars("012359").ofLength(6), "([01].|2[0-3])[0-5].[0-5]."),
                texts(
                        "DATS",
                        8,
                        Arbitraries.oneOf(days, Arbitraries.of("", "00000000", "15821004", "20230231")),
                        "[0-9]{8}"),
                numbers(field("INT1", 3, 0), 0, 255),
                numbers(field("INT2", 5, 0), Short.MIN_VALUE, Short.MAX_VALUE),
                numbers(field("INT4", 10, 0), Integer.MIN_VALUE, Integer.MAX_VALUE),
                numbers(field("INT8", 19, 0), Long.MIN_VALUE, Long.MAX_VALUE),
                numbers(field("DEC", 3, 3), -999, 999),
                numbers(field("DEC", 6, 2), -999_999, 999_999)));
    }

    private static Arbitrary<Sample> texts(String type, int length, Arbitrary<String> texts, String pattern) {
        Arbitrary<KeyValue> values = texts.map(text -> KeyValue.ofText(text.replaceFirst(" +$", "")));
        return samples(field(type, length, 0), values, text -> text.matches(pattern));
    }

    private static Arbitrary<Sample> numbers(TableField field, long lowest, long highest) {
        Arbitrary<KeyValue> values = Arbitraries.longs()
                .between(lowest, highest)
                .map(units -> KeyValue.ofNumber(BigDecimal.valueOf(units, field.decimals())));
        BigDecimal limit = BigDecimal.valueOf(highest, field.decimals());
        return samples(
                field,
                values,
                text -> new BigDecimal(text).compareTo(limit) <= 0 && new BigDecimal(text).scale() == field.decimals());
    }

    private static Arbitrary<Sample> samples(TableField field, Arbitrary<KeyValue> values, Predicate<String> fits) {
        return Combinators.combine(values, values, values)
                .as((start, one, other) -> new Sample(field, List.of(start, one, other), fits));
    }

    private static Key key(String value) {
        return new Key(List.of(KeyValue.ofText(value)));
    }

    private static TableField field(String type, int length, int decimals) {
        return new TableField(0, "K", type, length, decimals, true, "", "", "");
    }
}
