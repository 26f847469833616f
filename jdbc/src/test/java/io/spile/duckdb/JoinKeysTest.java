package io.spile.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.Predicate;
import java.util.List;
import org.junit.jupiter.api.Test;

/** If DuckDB runs another plan than the one that was checked, no row is lost unnoticed. */
class JoinKeysTest {
    private static final List<Column> COLUMNS = List.of(new Column("BELNR", ColumnType.Simple.VARCHAR));

    private final JoinKeys keys = new JoinKeys(List.of(false));

    @Test
    void aScanThatStartsBeforeTheOtherSideReadsAllRows() {
        assertThat(keys.take(List.of(0), COLUMNS)).isEqualTo(Predicate.ALWAYS);
        assertThat(keys.wantsMore()).isFalse();
    }

    @Test
    void aKeyThatComesTooLateIsAnError() {
        keys.addAll(List.of(List.of("1")));
        assertThat(keys.take(List.of(0), COLUMNS)).isEqualTo(new Predicate.Keys(List.of(0), List.of(List.of("1"))));
        assertThatThrownBy(() -> keys.addAll(List.of(List.of("2")))).hasMessageContaining("Run the statement again");
    }
}
