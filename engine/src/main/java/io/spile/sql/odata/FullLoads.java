package io.spile.sql.odata;

import io.spile.sql.state.LogTable;
import io.spile.sql.state.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/**
 * The full loads that a database has begun. SAP subscribes at the first request, whether or not the rows are ever
 * committed, so this is committed before it, on a connection of its own. It tells our own failed load from another
 * reader's subscription.
 */
record FullLoads(Connection side, String database) {
    private static final String TABLE = "odp_odata_full_loads";

    /** If a full load was begun: the token that the last one was to replace, or an empty text. */
    Optional<String> replacedToken(String id) throws SQLException {
        if (!table().exists(side)) {
            return Optional.empty();
        }
        return Queries.rows(
                        side,
                        "SELECT replaced_token, format_version FROM " + table().sql() + " WHERE subscription_id = ?",
                        row -> {
                            TokenStore.checkVersion(row.getInt(2));
                            return row.getString(1);
                        },
                        id)
                .stream()
                .findFirst();
    }

    void note(String id, String replacedToken) throws SQLException {
        table().create(
                        side,
                        "subscription_id VARCHAR PRIMARY KEY, format_version INTEGER NOT NULL, replaced_token VARCHAR NOT NULL");
        Queries.update(
                side,
                "INSERT OR REPLACE INTO " + table().sql() + " VALUES (?, " + TokenStore.VERSION + ", ?)",
                id,
                replacedToken);
    }

    private LogTable table() {
        return new LogTable(database, TABLE);
    }
}
