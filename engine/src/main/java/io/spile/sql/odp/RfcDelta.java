package io.spile.sql.odp;

import io.spile.connectors.odp.DeltaReader;
import io.spile.connectors.odp.OdpSystem;
import io.spile.connectors.odp.Owner;
import io.spile.spi.scan.Source;
import io.spile.spi.scan.SourceException;
import io.spile.sql.catalogue.Call;
import io.spile.sql.catalogue.Delta;
import io.spile.sql.state.LogTable;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Ties a reader's turn to the statement that takes its rows. SAP keeps the position. The database keeps the request's
 * pointer, which tells the next turn whether an open request was committed, and that a subscription has been lost.
 */
final class RfcDelta implements Delta {
    private final Call call;
    private final OdpSystem odp;
    private final DeltaReader reader;
    private volatile @Nullable Receipt receipt;
    private volatile boolean commitsWithRows;

    /** The pointer of this turn, and where it goes. */
    private record Receipt(BigDecimal pointer, CommittedRequests committed, LogTable table) {}

    RfcDelta(Call call, OdpSystem odp, DeltaReader reader) {
        this.call = call;
        this.odp = odp;
        this.reader = reader;
    }

    @Override
    public Source source() {
        return reader.source();
    }

    @Override
    public void prepare(Connection transaction) throws SQLException {
        CommittedRequests committed = new CommittedRequests(odp, reader.subscriber());
        reader.takeTurn();
        try (Connection side = call.sideConnection()) {
            Optional<LogTable> table = CommittedRequests.createTable(transaction, side);
            boolean isKept = table.isPresent() && table.get().isInFile(side);
            Optional<BigDecimal> pointer = committed.newest(side);
            Owner owner = reader.claim(
                            DatabaseIds.owner(side, table.filter(_ -> isKept).map(LogTable::database)), pointer)
                    .orElseThrow(() -> new SourceException(
                            "Cannot read " + reader.subscriber() + ": it belongs to another database or to a"
                                    + " pipeline, which would lose these changes. Use a process of your own. To take it over, drop it"
                                    + " with PRAGMA sap_odp_drop, and replace the target with the next read"));
            receipt = reader.open(owner, pointer)
                    .flatMap(request -> table.map(found -> new Receipt(request.pointer(), committed, found)))
                    .orElse(null);
        }
    }

    /** Writes only now, since a later statement of the transaction may be the first to write, and to another database. */
    @Override
    public void beforeCommit(Connection transaction) {
        reader.checkStillOwned();
        Receipt due = receipt;
        try {
            if (due != null && CommittedRequests.canWrite(transaction, due.table())) {
                due.committed().add(transaction, due.table(), due.pointer());
                commitsWithRows = true;
            }
        } catch (SQLException e) {
            throw cannotNote(e);
        }
    }

    @Override
    public void confirm() {
        try {
            noteCommitted();
        } finally {
            tellSap();
        }
    }

    @Override
    public void release() {
        reader.close();
    }

    private void noteCommitted() {
        Receipt due = receipt;
        if (due == null) {
            return;
        }
        try (Connection side = call.sideConnection()) {
            if (!commitsWithRows) {
                due.committed().add(side, due.table(), due.pointer());
            }
            due.committed().forgetBefore(side, due.table(), due.pointer());
        } catch (SQLException e) {
            throw cannotNote(e);
        }
    }

    private void tellSap() {
        try {
            reader.confirm();
        } catch (RuntimeException e) {
            throw new SourceException(
                    "SAP could not be told that " + reader.subscriber() + " has its rows: " + e.getMessage()
                            + (receipt == null
                                    ? ". The next read gives these changes again"
                                    : ". The next read in this database tells it"),
                    e);
        }
    }

    private SourceException cannotNote(SQLException cause) {
        return new SourceException(
                "Cannot note the request of " + reader.subscriber() + ": " + cause.getMessage(), cause);
    }
}
