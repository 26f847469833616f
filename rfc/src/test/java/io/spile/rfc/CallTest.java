package io.spile.rfc;

import static io.spile.rfc.support.Bytes.hex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.rfc.support.Functions;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CallTest {
    private static final Call READ = Call.of(Functions.READ_TABLE);

    @Test
    void aCallIsImmutableAndHidesItsValues() {
        Call changed = READ.with("query_table", "hidden").only("data");
        assertThat(READ.inputs().names()).isEmpty();
        assertThat(READ.outputs()).hasSize(4);
        assertThat(changed.outputs()).extracting(Parameter::name).containsExactly("DATA");
        assertThat(changed).hasToString("RFC_READ_TABLE[QUERY_TABLE]");
    }

    @Test
    void misuseIsNamed() {
        assertThatThrownBy(() -> READ.with("ET_DATA", List.of()))
                .hasMessageContaining("has no input ET_DATA; its inputs are");
        assertThatThrownBy(() -> READ.only("DELIMITER")).hasMessageContaining("has no output");
        assertThatThrownBy(() -> READ.streamingText("DATA", (_, _, _) -> {}))
                .hasMessageContaining("no table of single strings");
        assertThatThrownBy(() -> READ.streaming("ET_DATA", (_, _, _, _) -> {}))
                .hasMessageContaining("no table of flat rows");
        assertThatThrownBy(() -> READ.with("DATA", List.of()).streamingStructures("DATA", _ -> {}))
                .hasMessageContaining("both sent and streamed");
        assertThatThrownBy(() -> READ.with("OPTIONS", List.of(Map.of(), Map.of("TXT", ""))))
                .hasMessageContaining("OPTIONS[2] has no field TXT");
    }

    @Test
    void valuesTakeTheirTypesForm() {
        assertThat(ScalarType.chars(2).convert("P", "ab   ")).isEqualTo("ab");
        assertThat(ScalarType.numc(4).convert("P", 42)).isEqualTo("0042");
        assertThat(ScalarType.DATE.convert("P", LocalDate.of(987, 2, 3))).isEqualTo("09870203");
        assertThat(ScalarType.TIME.convert("P", LocalTime.of(9, 5))).isEqualTo("090500");
        assertThat(ScalarType.packed(5, 2).convert("P", 1.5)).isEqualTo(new BigDecimal("1.50"));
        assertThat(ScalarType.raw(2).convert("P", hex("01"))).isEqualTo(hex("0100"));
        assertThat(ScalarType.DECFLOAT16.convert("P", "1.50000000000000000000"))
                .isEqualTo(new BigDecimal("1.500000000000000"));
        assertThat(ScalarType.UTCLONG.convert("P", Instant.EPOCH)).hasToString("1970-01-01T00:00:00.0000000");
    }

    @Test
    void nothingIsCutOrRounded() {
        refused(ScalarType.chars(5), "hidden");
        refused(ScalarType.numc(2), 100, -1, "1a");
        refused(ScalarType.DATE, "2026-01-01", LocalDate.of(10_000, 1, 1));
        refused(ScalarType.TIME, LocalTime.of(1, 2, 3, 4));
        refused(ScalarType.packed(5, 2), "0.001", 1000, "1e999999999", "hidden");
        refused(ScalarType.INT1, -1, 256, 1.5);
        refused(ScalarType.INT8, BigInteger.ONE.shiftLeft(63));
        refused(ScalarType.FLOAT, Double.NaN, "1e999");
        refused(ScalarType.DECFLOAT16, "12345678901234567", "1e385");
        refused(ScalarType.raw(1), hex("0102"), "hidden");
        refused(ScalarType.STRING, "hidden\0", "\ud83d");
    }

    @Test
    void aTimeStampIsTheSameInstantInEitherCalendar() {
        Instant instant = Instant.parse("1582-10-14T23:59:59.1234567Z");
        assertThat(UtcLong.of(instant)).hasToString("1582-10-04T23:59:59.1234567");
        assertThat(UtcLong.of(instant).toInstant()).contains(instant);
        assertThat(UtcLong.INITIAL.toInstant()).isEmpty();
        assertThatIllegalArgumentException().isThrownBy(() -> UtcLong.of(instant.plusNanos(1)));
    }

    @Test
    void structuresCompareByContentAndNameWhatIsMissing() {
        Structure row = Functions.COMPLEX.valueOf(1, "X", "0012", hex("ff"));
        assertThat(row)
                .isEqualTo(Functions.COMPLEX.valueOf(1, "X", "0012", hex("ff")))
                .hasSameHashCodeAs(Structure.of(row.toMap()));
        assertThat(row)
                .isNotEqualTo(Functions.COMPLEX.valueOf(1, "X", "0012", hex("fe")))
                .hasToString("{I=1, C=X, STR=0012, XSTR=ff}");
        assertThat(row.flag("C")).isTrue();
        assertThat(row.longInteger("STR")).isEqualTo(12);
        assertThatThrownBy(() -> row.text("I")).hasMessageContaining("not a String");
        assertThatThrownBy(() -> row.get("J")).hasMessageContaining("no J among [I, C, STR, XSTR]");
    }

    @Test
    void fieldsAreAlignedAsInSap() {
        assertThat(Functions.RFCTEST.fields())
                .extracting(Field::offset)
                .containsExactly(0, 8, 10, 12, 14, 24, 28, 32, 36, 48, 64, 164);
        assertThat(StandardFunctions.RFC_FUNINT.byteLength()).isEqualTo(404);
        assertThat(StandardFunctions.RFC_FUNINT.usedLength()).isEqualTo(402);
        assertThat(StandardFunctions.DFIES.byteLength()).isEqualTo(1338);
    }

    private static void refused(ScalarType type, Object... values) {
        for (Object value : values) {
            assertThatIllegalArgumentException()
                    .as("%s as %s", value, type)
                    .isThrownBy(() -> type.convert("P", value))
                    .withMessageStartingWith("P ")
                    .withMessageNotContaining("hidden");
        }
    }
}
