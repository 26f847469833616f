package io.spile.spi.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.BitSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.StringLength;

class NumberBuilderTest {
    @Property(seed = "16")
    void digitsGiveTheirValueOrDoNotFit(
            @ForAll @NumericChars @StringLength(min = 1, max = 45) String digits,
            @ForAll boolean negative,
            @ForAll @IntRange(min = 1, max = 38) int precision) {
        BigInteger value = new BigInteger((negative ? "-" : "") + digits);
        ColumnType decimal = new ColumnType.Decimal(precision, 0);

        assertThat(stored(decimal, digits, negative))
                .isEqualTo(new BigDecimal(value).precision() <= precision ? value.toString() : null);
        assertThat(stored(ColumnType.Simple.BIGINT, digits, negative))
                .isEqualTo(value.bitLength() < Long.SIZE ? value.toString() : null);
        assertThat(stored(ColumnType.Simple.SMALLINT, digits, negative))
                .isEqualTo(value.bitLength() < Short.SIZE ? value.toString() : null);
    }

    private static String stored(ColumnType type, String digits, boolean negative) {
        NumberBuilder numbers = new NumberBuilder(type, 1);
        numbers.begin();
        digits.chars().forEach(digit -> numbers.add(digit - '0'));
        return numbers.store(5, negative) ? String.valueOf(Vectors.get(type, numbers.build(6, new BitSet()), 5)) : null;
    }
}
