package io.spile.spi.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.spile.spi.scan.ColumnType.Simple;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.BigRange;
import org.junit.jupiter.api.Test;

class VectorsTest {
    @Test
    void everyTypeSurvivesAScanOfSeveralBatches() {
        ColumnType items = new ColumnType.ListOf(new ColumnType.Struct(List.of(new Column("n", Simple.BIGINT))));
        List<Column> columns = List.of(
                new Column("flag", Simple.BOOLEAN),
                new Column("day", Simple.DATE),
                new Column("time", Simple.TIME),
                new Column("stamp", Simple.TIMESTAMP),
                new Column("text", Simple.VARCHAR),
                new Column("real", Simple.DOUBLE),
                new Column("items", items));
        List<Object> values = List.of(
                true,
                LocalDate.of(1, 1, 1),
                Duration.ofHours(24),
                LocalDateTime.of(9999, 12, 31, 23, 59, 59, 999_999_000),
                "Grüße",
                -0.5,
                Arrays.asList(List.of(1L), null, Collections.singletonList(null)));
        List<List<Object>> rows = new ArrayList<>(Collections.nCopies(Batch.MAX_ROWS, values));
        rows.add(Collections.nCopies(columns.size(), null));
        assertThat(Rows.of(new RowSource(columns, () -> rows))).isEqualTo(rows);
    }

    @Property(seed = "1", tries = 200)
    void wideDecimalsAreExact(
            @ForAll
                    @BigRange(
                            min = "-99999999999999999999999999999999999999",
                            max = "99999999999999999999999999999999999999")
                    BigInteger unscaled) {
        ColumnType type = new ColumnType.Decimal(38, 14);
        BigDecimal value = new BigDecimal(unscaled, 14);
        assertThat(Vectors.get(type, Vectors.of(type, List.of(value)), 0)).isEqualTo(value);
    }
}
