package io.spile.load;

import static io.spile.load.Scene.SAP;
import static io.spile.load.Scene.inSap;
import static io.spile.load.Scene.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.demo.database.Row;
import io.spile.load.destination.Destination;
import io.spile.load.destination.Store;
import io.spile.load.destination.lake.Folders;
import io.spile.load.destination.sql.LakeDestination;
import io.spile.load.run.Pipeline;
import io.spile.load.run.Runner;
import io.spile.load.run.TableResult;
import io.spile.testing.Warehouse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is particular to Iceberg, in a folder. The tests of all destinations have the rest. */
class IcebergTest {
    @TempDir
    Path folder;

    private String orders;
    private Scene scene;

    @Test
    void aMergeReadsAndWritesOnlyWhereItsKeysLie() throws Exception {
        replica(3, "compare_rows_per_day = 0");
        DataFile first = files().getFirst();
        SAP.insert(orders, order(500, 14, 0), order(501, 15, 0));
        scene.load();
        Path hidden = Files.move(path(first), folder.resolve("hidden"));

        SAP.update(orders, order(501, 16, 9));
        scene.load();

        Files.move(hidden, path(first));
        assertThat(scene.loaded(orders)).isEqualTo(inSap(orders));
        assertThat(table().currentSnapshot().summary())
                .containsEntry("added-records", "2")
                .containsEntry("added-position-deletes", "2")
                .containsEntry("total-equality-deletes", "0");
        assertThat(table().newScan().filter(Expressions.equal("id", "000000")).planFiles())
                .hasSize(1);
    }

    @Test
    void filesAndSnapshotsStayFewAfterManyRuns() throws Exception {
        replica(200, "compare_rows_per_day = 0\noverlap = '0s'");
        table().updateProperties()
                .set(TableProperties.MAX_SNAPSHOT_AGE_MS, "1")
                .set(TableProperties.METADATA_PREVIOUS_VERSIONS_MAX, "5")
                .commit();
        for (int run = 0; run < 40; run++) {
            SAP.update(orders, order(run * 5, 4 + run / 2, run));
            scene.load();
        }

        assertThat(scene.loaded(orders)).isEqualTo(inSap(orders));
        assertThat(files()).hasSizeLessThan(16);
        assertThat(table().snapshots()).hasSizeLessThan(18);
        try (Stream<Path> stored = Files.list(location().resolve("data"))) {
            assertThat(stored).hasSizeLessThan(64);
        }
    }

    @Test
    void othersCompactionInTheMiddleOfALoadBringsNoRowBack() throws Exception {
        replica(5, "compare_rows_per_day = 0");
        SAP.update(orders, order(2, 9, 99));
        AtomicBoolean isFirst = new AtomicBoolean(true);

        try (Pipeline pipeline = scene.read()) {
            Destination raced =
                    Lakes.around((LakeDestination) pipeline.destination(), orders::equalsIgnoreCase, commit -> {
                        if (isFirst.getAndSet(false)) {
                            compactAsAnotherWriter();
                        }
                        return commit.call();
                    });
            assertThat(new Runner(pipeline.into(raced), Scene.QUIET).load(Set.of()))
                    .extracting(TableResult::word)
                    .containsExactly("merged");
        }
        table().expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();

        assertThat(scene.loaded(orders)).isEqualTo(inSap(orders));
        assertThat(scene.load()).containsExactly("merged 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"nothing", "compacts", "rewrites"})
    void aTableThatWasRolledBackNeedsAReload(String anotherWriter) throws Exception {
        replica(5, "compare_rows_per_day = 0");
        long first = table().currentSnapshot().snapshotId();
        SAP.insert(orders, order(7, 4, 0), order(8, 20, 0));
        scene.load();
        table().manageSnapshots().rollbackTo(first).commit();
        if (!anotherWriter.equals("nothing")) {
            // A rewrite's file is newer than the load that was undone.
            rewriteAsAnotherWriter(
                    anotherWriter.equals("compacts")
                            ? table().currentSnapshot().sequenceNumber()
                            : ((HasTableOperations) table())
                                    .operations()
                                    .current()
                                    .nextSequenceNumber());
            table().expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();
            // As PyIceberg does when it expires a parent.
            Path metadata = Path.of(((HasTableOperations) table())
                    .operations()
                    .current()
                    .metadataFileLocation()
                    .replaceFirst("^file:", ""));
            Files.writeString(metadata, Files.readString(metadata).replaceAll("\"parent-snapshot-id\" ?: ?\\d+,", ""));
            assertThat(table().currentSnapshot().parentId()).isNull();
        }

        assertThat(scene.failure()).contains("rolled back", "--reload");
        scene.load(orders.toLowerCase(Locale.ROOT));
        assertThat(scene.loaded(orders)).isEqualTo(inSap(orders));
    }

    @Test
    void columnsGrowOrAreWrittenAnewAndKeepTheirTexts() throws Exception {
        orders = Scene.newName();
        Scene.define(
                orders,
                "*ID CHAR 1, DAY DATS, N INT2, NET DEC 5.1",
                Row.of("A", "20260101", "1", "1.5"),
                Row.of("B", "20260110", "2", "2.5"));
        scene = new Scene(Warehouse.Kind.ICEBERG, folder)
                .source(
                        "rfc",
                        "table_names = ['%1$s', 'SCARR']\ncursor_columns.%1$s = 'DAY'\ncompare_rows_per_day = 0"
                                .formatted(orders));
        scene.load();
        table().updateSchema().updateColumnDoc("net", "Mine").commit();
        String query = "SELECT * FROM @" + orders;

        Scene.define(
                orders,
                "*ID CHAR 1, DAY DATS, N INT4, NET DEC 25.1, MORE CHAR 1",
                Row.of("B", "20260110", "70000", "12345678901234567890.5", "x"));
        scene.load();
        assertThat(scene.warehouse.rows(query))
                .containsExactly("A|2026-01-01|1|1.5|null", "B|2026-01-10|70000|12345678901234567890.5|x");
        assertThat(table().currentSnapshot().summary()).containsEntry("added-records", "1");

        Scene.define(
                orders,
                "*ID CHAR 1, DAY DATS, N INT4, NET DEC 27.3, MORE CHAR 1",
                Row.of("B", "20260110", "7", "0.125", "x"));
        scene.load();
        assertThat(scene.warehouse.rows(query)).containsExactly("A|2026-01-01|1|1.500|null", "B|2026-01-10|7|0.125|x");
        assertThat(table().schema().findField("net").doc()).isEqualTo("Mine");

        Table carriers = Folders.table(location().resolveSibling("scarr"));
        assertThat(List.of(
                        carriers.properties().get("comment"),
                        carriers.schema().findField("carrname").doc()))
                .containsExactly("Airline", "Airline name");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"partitions", "format version 3", "equality deletes", "column other of type uuid", "name mapping"
            })
    void whatItDoesNotApplyIsRefused(String feature) throws Exception {
        replica(3, "compare_rows_per_day = 0");
        Table table = table();
        switch (feature) {
            case "partitions" -> table.updateSpec().addField("day").commit();
            case "format version 3" ->
                table.updateProperties()
                        .set(TableProperties.FORMAT_VERSION, "3")
                        .commit();
            case "name mapping" ->
                table.updateProperties()
                        .set(TableProperties.DEFAULT_NAME_MAPPING, "[]")
                        .commit();
            case "equality deletes" ->
                table.newRowDelta()
                        .addDeletes(FileMetadata.deleteFileBuilder(table.spec())
                                .ofEqualityDeletes(1)
                                .withPath(location() + "/x.parquet")
                                .withFileSizeInBytes(1)
                                .withRecordCount(1)
                                .build())
                        .commit();
            default ->
                table.updateSchema().addColumn("other", Types.UUIDType.get()).commit();
        }
        long before = table.currentSnapshot().snapshotId();

        assertThat(scene.failure()).contains(feature, "does not apply");
        assertThat(table().currentSnapshot().snapshotId()).isEqualTo(before);
    }

    @Test
    void aSecondRunAndACopyOfTheFolderAreKeptOut() throws Exception {
        replica(3, "");
        try (Pipeline other = scene.read();
                Store _ = other.destination().open()) {
            assertThatThrownBy(scene::load).isInstanceOf(Destination.BusyException.class);
        }

        assertThat(new ProcessBuilder("cp", "-r", "lake", "copy")
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        scene.into("type = 'iceberg', path = 'copy'").source("rfc", "table_names = ['SCARR']");
        assertThatThrownBy(scene::load).hasMessageContaining("was moved or copied");
    }

    @Test
    void aHintThatAKilledRunLeftBehindIsMended() throws Exception {
        replica(3, "");
        SAP.insert(orders, order(7, 4, 0));
        scene.load();
        Files.writeString(location().resolve("metadata/version-hint.text"), "1");

        scene.load();
        assertThat(scene.loaded(orders)).isEqualTo(inSap(orders));
    }

    @Test
    void compressedMetadataIsNotPassedOver() throws Exception {
        replica(3, "");
        Files.writeString(location().resolve("metadata/v99.gz.metadata.json"), "");

        assertThat(scene.failure()).contains("compression-codec");
    }

    @Test
    void aKeyThatGoesAgainAfterItsTableWasDroppedMovesAgain() throws Exception {
        replica(5, "");
        SAP.delete(orders, order(1, 2, 1));
        scene.load();
        Files.move(location(), folder.resolve("dropped"));
        SAP.insert(orders, order(1, 2, 1));
        scene.load();
        SAP.delete(orders, order(1, 2, 1));
        scene.load();

        assertThat(scene.loaded(orders + "__deleted")).hasSize(2);
    }

    private void replica(int rows, String more) throws Exception {
        orders = Scene.orders(rows);
        scene = new Scene(Warehouse.Kind.ICEBERG, folder)
                .source("rfc", "table_names = ['%1$s']\ncursor_columns.%1$s = 'DAY'".formatted(orders), more);
        scene.load();
    }

    private void compactAsAnotherWriter() {
        rewriteAsAnotherWriter(table().currentSnapshot().sequenceNumber());
    }

    private void rewriteAsAnotherWriter(long sequenceNumber) {
        DataFile old = files().getFirst();
        try {
            Path copy = Files.copy(path(old), location().resolve("data/compacted.parquet"));
            table().newRewrite()
                    .dataSequenceNumber(sequenceNumber)
                    .deleteFile(old)
                    .addFile(DataFiles.builder(table().spec())
                            .copy(old)
                            .withPath("file:" + copy)
                            .build())
                    .commit();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path location() {
        return folder.resolve("lake").resolve(scene.warehouse.dataset()).resolve(orders.toLowerCase(Locale.ROOT));
    }

    private Table table() {
        return Folders.table(location());
    }

    private List<DataFile> files() {
        return StreamSupport.stream(table().newScan().planFiles().spliterator(), false)
                .map(FileScanTask::file)
                .toList();
    }

    private static Path path(DataFile file) {
        return Path.of(file.location().replace("file://", ""));
    }
}
