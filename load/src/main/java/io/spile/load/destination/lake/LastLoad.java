package io.spile.load.destination.lake;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.io.InputFile;

/** The last snapshot in which Spile changed files. A rollback takes its rows away, and leaves the properties that count on them. */
final class LastLoad {
    /** Its id, its sequence number, and whether it added a file. */
    private static final String PROPERTY = "spile-rows-as-of";

    private LastLoad() {}

    static void note(Transaction transaction) {
        Snapshot made = transaction.table().currentSnapshot();
        boolean hasFiles = Stream.of(SnapshotSummary.ADDED_FILES_PROP, SnapshotSummary.ADDED_DELETE_FILES_PROP)
                .anyMatch(made.summary()::containsKey);
        transaction
                .updateProperties()
                .set(PROPERTY, made.snapshotId() + " " + made.sequenceNumber() + " " + hasFiles)
                .commit();
    }

    static boolean isUndone(BaseTable table, LakeSettings.Work<IcebergFiles> files) throws SQLException, IOException {
        String[] noted = table.properties().getOrDefault(PROPERTY, "").split(" ", 3);
        if (noted.length < 3) {
            return false;
        } else if (table.currentSnapshot() == null) {
            return true;
        }
        long id = Long.parseLong(noted[0]);
        long sequenceNumber = Long.parseLong(noted[1]);
        Optional<Snapshot> reached = lastAncestorUpTo(sequenceNumber, table);
        if (reached.isPresent()) {
            return reached.get().snapshotId() != id;
        }
        // No metadata is left of it. A compaction gives its files the sequence number of the snapshot that it read, so
        // they still tell.
        IcebergFiles live = files.run();
        return Boolean.parseBoolean(noted[2])
                && Stream.concat(live.data.stream(), live.deletesOf(live.data).stream())
                        .allMatch(file -> file.dataSequenceNumber() < sequenceNumber);
    }

    /** Follows the current snapshot's parents back. Those that have expired are still in earlier metadata, as long as that is kept. */
    private static Optional<Snapshot> lastAncestorUpTo(long sequenceNumber, BaseTable table) {
        TableMetadata metadata = table.operations().current();
        Iterator<TableMetadata.MetadataLogEntry> earlier =
                metadata.previousFiles().reversed().iterator();
        Snapshot snapshot = metadata.currentSnapshot();
        while (snapshot.sequenceNumber() > sequenceNumber) {
            // PyIceberg forgets a parent's id when it expires that parent.
            Long parentId = Objects.requireNonNullElse(metadata.snapshot(snapshot.snapshotId()), snapshot)
                    .parentId();
            Snapshot parent = parentId == null ? null : metadata.snapshot(parentId);
            if (parent != null) {
                snapshot = parent;
            } else if (!earlier.hasNext()) {
                return Optional.empty();
            } else {
                InputFile file = table.io().newInputFile(earlier.next().file());
                if (!file.exists()) {
                    return Optional.empty();
                }
                metadata = TableMetadataParser.read(file);
            }
        }
        return Optional.of(snapshot);
    }
}
