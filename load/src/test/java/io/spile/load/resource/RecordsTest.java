package io.spile.load.resource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.RowSource;
import io.spile.spi.scan.Source;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordsTest {
    private static final List<Column> COLUMNS = List.of(
            new Column("ODQ_CHANGEMODE", ColumnType.Simple.VARCHAR),
            new Column("ODQ_ENTITYCNTR", new ColumnType.Decimal(19, 0)));

    @ParameterizedTest
    @CsvSource({"U, -1", "U, 0", "R, 1"})
    void whatIsNoAfterImageIsAppendedButNeverMerged(String mode, BigDecimal counter) {
        Source records = new RowSource(COLUMNS, () -> List.of(List.of("C", BigDecimal.ONE), List.of(mode, counter)));
        try (Records appended = new Records(
                        records, new Outline(COLUMNS, List.of(), new Disposition.Append(), true, Map.of()));
                Records merged = new Records(
                        records,
                        new Outline(
                                COLUMNS, List.of(), new Disposition.Changes(List.of(), List.of()), true, Map.of()))) {
            assertThat(appended.next().rowCount()).isEqualTo(2);
            assertThatThrownBy(merged::next)
                    .hasMessageContaining("change mode " + mode + " with the counter " + counter);
        }
    }

    @ParameterizedTest
    @CsvSource({"'C/1 U/1 D/-1', Changes", "U/0, Append", "'U/1 U/-1 D/-1', Append", "'U/1 A/1', ", "'', "})
    void theDeltaModesDecideTheDisposition(String modes, String disposition) {
        Set<String> set = modes.isEmpty() ? Set.of() : Set.of(modes.split(" ", -1));
        assertThat(OdpOverRfc.disposition(set, List.of("ID"))
                        .map(found -> found.getClass().getSimpleName()))
                .isEqualTo(Optional.ofNullable(disposition));
    }
}
