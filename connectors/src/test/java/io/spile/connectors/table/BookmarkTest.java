package io.spile.connectors.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.connectors.table.field.SapTable;
import io.spile.demo.Generation;
import io.spile.demo.database.Row;
import io.spile.spi.scan.Batch;
import io.spile.spi.scan.Bookmark;
import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.Resumption;
import io.spile.spi.scan.Rows;
import io.spile.spi.scan.ScanReader;
import io.spile.spi.scan.ScanRequest;
import io.spile.spi.scan.Source;
import io.spile.spi.scan.Vectors;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BookmarkTest {
    @ParameterizedTest
    @EnumSource(names = {"CLASSIC", "CURRENT"})
    void aReadGoesOnFromAnyBookmarkWithNoRowLostOrDoubled(Generation generation) {
        try (Sap sap = new Sap(generation)) {
            List<String> names = List.of("A", "Left door", "Left lamp", "{a", "{b", "Z");
            List<Row> rows = new ArrayList<>();
            for (int i = 0; i < 120; i++) {
                String day = i % 4 == 0 ? "00000000" : "2026010" + i % 4;
                rows.add(Row.of(day, i % 5 - 2, names.get(i % 6), i));
            }
            // Its key repeats, and holds initial dates, negative numbers and text that cannot be sent.
            sap.addTable(
                    "ZVIEW", "VIEW", List.of("DAY:DATS::key", "STEP:INT4::key", "NAME:CHAR:10:key", "ID:INT4"), rows);
            SapTable table = TableSource.describe(sap.system, "ZVIEW");
            ReadOptions options = Sap.transport(16, 0).withColumns(List.of("ID"));

            List<Object> all = new ArrayList<>();
            Map<Bookmark, Integer> rowsBefore = new LinkedHashMap<>();
            List<Bookmark> reached = new ArrayList<>();
            Source source = TableSource.of(sap.system, table, options, new Resumption(Optional.empty(), reached::add));
            try (ScanReader reader = new ScanReader(source.scan(new ScanRequest(List.of(0), Predicate.ALWAYS)))) {
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    for (int row = 0; row < batch.rowCount(); row++) {
                        all.add(Vectors.get(
                                ColumnType.Simple.BIGINT, batch.vectors().getFirst(), row));
                    }
                    reached.forEach(bookmark -> rowsBefore.putIfAbsent(bookmark, all.size()));
                }
            }

            assertThat(all).hasSize(120).doesNotHaveDuplicates();
            assertThat(rowsBefore).hasSizeGreaterThan(5);
            rowsBefore.forEach((bookmark, before) -> assertThat(Rows.of(TableSource.of(
                            sap.system, table, options, new Resumption(Optional.of(bookmark), unused -> {}))))
                    .map(List::getFirst)
                    .containsExactlyInAnyOrderElementsOf(all.subList(before, all.size())));
            assertThatThrownBy(() -> Rows.of(TableSource.of(
                            sap.system,
                            table,
                            options,
                            new Resumption(Optional.of(new Bookmark(List.of("LH"), false)), unused -> {}))))
                    .hasMessageContaining("does not fit its key");
        }
    }
}
