package io.spile.sql.odata;

import io.spile.connectors.odata.delta.DeltaSet;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.Scan;
import io.spile.spi.scan.ScanRequest;
import io.spile.spi.scan.Source;
import io.spile.spi.scan.SourceException;
import io.spile.sql.catalogue.Delta;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** One run of {@code odp_odata_read}: where it starts, and the token that commits with its rows. */
final class TokenDelta implements Delta {
    private static final String RELOAD =
            "To start anew, replace the target with a read that has force_full_load := true";

    private record FullLoad(DuckDBConnection duckdb, String database, String replacedToken) {}

    private final DeltaSet set;
    private final Subscription subscription;
    private final Readers readers;
    private final boolean isForced;
    private final Optional<String> imported;
    private boolean isHeld;
    private String database = "";
    private @Nullable FullLoad fullLoad;
    private volatile Optional<String> since = Optional.empty();
    private volatile @Nullable String next;

    TokenDelta(DeltaSet set, Subscription subscription, Readers readers, boolean isForced, Optional<String> imported) {
        this.set = set;
        this.subscription = subscription;
        this.readers = readers;
        this.isForced = isForced;
        this.imported = imported;
    }

    @Override
    public Source source() {
        return new Source() {
            @Override
            public List<Column> columns() {
                return set.columns();
            }

            @Override
            public Scan scan(ScanRequest request) {
                return set.since(since, token -> next = token).scan(request);
            }
        };
    }

    @Override
    public void prepare(Connection transaction) throws SQLException {
        TokenStore store = TokenStore.current(transaction);
        database = store.database();
        boolean isFirst = readers.enter(subscription.id());
        isHeld = true;
        Optional<TokenStore.Stored> stored = store.find(subscription.id());
        try (Connection side = transaction.unwrap(DuckDBConnection.class).duplicate()) {
            side.setAutoCommit(true);
            if (isFirst && !stored.equals(new TokenStore(side, store.database()).find(subscription.id()))) {
                throw refusal("its token has changed since this transaction began. Roll back, and read again");
            }
            FullLoads begun = new FullLoads(side, store.database());
            since = isForced || imported.isPresent() ? imported : resumable(stored, store, begun);
            if (since.isEmpty()) {
                String replaced = stored.map(TokenStore.Stored::token).orElse("");
                begun.note(subscription.id(), replaced);
                fullLoad = new FullLoad(transaction.unwrap(DuckDBConnection.class), store.database(), replaced);
            }
        }
    }

    @Override
    public void record(Connection transaction) throws SQLException {
        try {
            new TokenStore(transaction, database).save(subscription, Objects.requireNonNull(next));
        } catch (SQLException e) {
            // The table cannot be made beforehand, since a transaction sees none that is younger than itself.
            String advice = String.valueOf(e.getMessage()).contains("Catalog write-write conflict")
                    ? "Another transaction has created the table of tokens meanwhile. Read again once that has ended"
                    : "It goes into the current database, and DuckDB lets a transaction write to one only: "
                            + "USE the database of the target";
            throw new SQLException(
                    "The delta token could not be stored, so its rows are not either. " + advice + ". "
                            + e.getMessage(),
                    e);
        }
    }

    /** A repeated full load may end with the token that it was to replace, and would then pass for one that failed. */
    @Override
    public void confirm() {
        if (fullLoad != null && fullLoad.replacedToken().equals(next)) {
            try (Connection side = fullLoad.duckdb().duplicate()) {
                side.setAutoCommit(true);
                new FullLoads(side, fullLoad.database()).note(subscription.id(), "");
            } catch (SQLException e) {
                throw new SourceException(
                        "The full load is committed, but could not be noted as such, so the next delta will be refused: "
                                + e.getMessage(),
                        e);
            }
        }
    }

    @Override
    public void release() {
        if (isHeld) {
            isHeld = false;
            readers.leave(subscription.id());
        }
    }

    /** The token to go on from, or none if a full load is what the user must expect. */
    private Optional<String> resumable(Optional<TokenStore.Stored> stored, TokenStore store, FullLoads begun)
            throws SQLException {
        Optional<String> replaced = begun.replacedToken(subscription.id());
        if (stored.isEmpty() || stored.get().token().isEmpty()) {
            if (store.hasOtherLogon(subscription)) {
                throw refusal("this database follows it as another user or in another client, and SAP keeps "
                        + "those subscriptions apart. " + RELOAD);
            }
            if (replaced.isEmpty() && set.isSubscribed()) {
                throw refusal("SAP has a subscription for this user that this database knows nothing of, and a "
                        + "second reader would take it over. "
                        + "Use another SAP user, or go on from that reader's last token with " + "import_delta_token. "
                        + RELOAD);
            }
            return Optional.empty();
        }
        if (!stored.get().selection().equals(subscription.selection())) {
            throw refusal("its subscription began with another $filter or $select ('"
                    + stored.get().selection() + "'). " + RELOAD);
        }
        if (replaced.equals(Optional.of(stored.get().token()))) {
            throw refusal(
                    "a forced full load was begun and never committed, and SAP may have reset the subscription for it. "
                            + RELOAD);
        }
        return Optional.of(stored.get().token());
    }

    private SourceException refusal(String reason) {
        return new SourceException("No delta was read from " + subscription.url() + ": " + reason);
    }
}
