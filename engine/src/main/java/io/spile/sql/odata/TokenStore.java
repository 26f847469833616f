package io.spile.sql.odata;

import io.spile.duckdb.SqlText;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.SourceException;
import io.spile.sql.catalogue.Results;
import io.spile.sql.state.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The delta tokens in one database of the user's. Every later release must read this table; docs/odp.md has its format.
 */
record TokenStore(Connection connection, String database) {
    static final int VERSION = 1;

    static final List<Column> LISTED = List.of(
            Results.text("subscription_id"),
            Results.text("service_url"),
            Results.text("entity_set_name"),
            Results.text("secret_name"),
            Results.text("delta_token"),
            new Column("created_at", ColumnType.Simple.TIMESTAMP),
            new Column("last_updated", ColumnType.Simple.TIMESTAMP),
            Results.text("subscription_status"),
            Results.flag("preference_applied"),
            Results.text("database_name"));

    /** Not {@code spile}: in a file spile.duckdb, DuckDB could not tell the schema from the database. */
    private static final String SCHEMA = "spile_state";

    private static final String TABLE = "odp_odata_subscriptions";

    /** @param token empty once the subscription was removed */
    record Stored(String token, String selection) {}

    static TokenStore current(Connection transaction) throws SQLException {
        String sql = """
                SELECT database_name FROM system.main.duckdb_databases()
                WHERE database_name = current_database() AND path IS NOT NULL AND NOT starts_with(path, ':memory:') AND NOT readonly""";
        return Queries.rows(transaction, sql, row -> new TokenStore(transaction, row.getString(1))).stream()
                .findFirst()
                .orElseThrow(() ->
                        new SourceException("odp_odata_read keeps its delta token in the current database, so that "
                                + "must be a file that can be written. "
                                + "Open one, as in spile warehouse.duckdb, or ATTACH and USE it. "
                                + "For a read without deltas there is odata_read"));
    }

    static List<TokenStore> all(Connection connection) throws SQLException {
        String sql = "SELECT database_name FROM system.main.duckdb_tables() WHERE schema_name = ? AND "
                + "table_name = ? ORDER BY 1";
        return Queries.rows(connection, sql, row -> new TokenStore(connection, row.getString(1)), SCHEMA, TABLE);
    }

    static void checkVersion(int version) {
        if (version != VERSION) {
            throw new SourceException("This database holds delta tokens in format " + version
                    + ", which a later release of Spile wrote. Use that release");
        }
    }

    Optional<Stored> find(String id) throws SQLException {
        return select(
                        "delta_token, selection",
                        "subscription_id = ?",
                        row -> new Stored(row.getString(1), row.getString(2)),
                        id)
                .stream()
                .findFirst();
    }

    boolean hasOtherLogon(Subscription subscription) throws SQLException {
        return !select("1", "service_url = ? AND delta_token <> ''", _ -> true, subscription.url())
                .isEmpty();
    }

    List<List<@Nullable Object>> list() throws SQLException {
        return select(
                "subscription_id, service_url, entity_set_name, nullif(secret_name, ''), "
                        + "nullif(delta_token, ''), created_at, last_updated",
                "true ORDER BY subscription_id",
                row -> Results.row(
                        row.getString(1),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        row.getObject(6, LocalDateTime.class),
                        row.getObject(7, LocalDateTime.class),
                        row.getString(5) == null ? "terminated" : "active",
                        true,
                        database));
    }

    void save(Subscription subscription, String token) throws SQLException {
        Queries.update(connection, "CREATE SCHEMA IF NOT EXISTS " + SqlText.identifier(database) + "." + SCHEMA);
        Queries.update(connection, "CREATE TABLE IF NOT EXISTS " + table() + """
                 (subscription_id VARCHAR PRIMARY KEY, format_version INTEGER NOT NULL, service_url VARCHAR NOT NULL,
                entity_set_name VARCHAR NOT NULL, client VARCHAR NOT NULL, principal VARCHAR NOT NULL,
                selection VARCHAR NOT NULL, secret_name VARCHAR NOT NULL, delta_token VARCHAR NOT NULL,
                created_at TIMESTAMP NOT NULL, last_updated TIMESTAMP NOT NULL)""");
        String now = LocalDateTime.now(ZoneOffset.UTC)
                .truncatedTo(ChronoUnit.MICROS)
                .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
        Queries.update(
                connection,
                "INSERT INTO " + table() + " VALUES (?, " + VERSION + """
                        , ?, ?, ?, ?, ?, ?, ?, ?::TIMESTAMP, ?::TIMESTAMP)
                        ON CONFLICT DO UPDATE SET selection = excluded.selection, secret_name = excluded.secret_name,
                        delta_token = excluded.delta_token, last_updated = excluded.last_updated""",
                subscription.id(),
                subscription.url(),
                subscription.set(),
                subscription.client(),
                subscription.principal(),
                subscription.selection(),
                subscription.secret(),
                token,
                now,
                now);
    }

    /**
     * Tells whether there was such a subscription. SAP's stays, so the next full load is noted as this database's own.
     */
    boolean remove(String id, boolean keepsRow) throws SQLException {
        if (find(id).isEmpty()) {
            return false;
        }
        new FullLoads(connection, database).note(id, "");
        Queries.update(
                connection,
                (keepsRow ? "UPDATE " + table() + " SET delta_token = ''" : "DELETE FROM " + table())
                        + " WHERE subscription_id = ?",
                id);
        return true;
    }

    private <T> List<T> select(String columns, String condition, Queries.Reading<T> reading, String... values)
            throws SQLException {
        if (!Queries.hasTable(connection, database, SCHEMA, TABLE)) {
            return List.of();
        }
        Queries.rows(connection, "SELECT DISTINCT format_version FROM " + table(), row -> row.getInt(1))
                .forEach(TokenStore::checkVersion);
        return Queries.rows(
                connection, "SELECT " + columns + " FROM " + table() + " WHERE " + condition, reading, values);
    }

    private String table() {
        return SqlText.identifier(database) + "." + SCHEMA + "." + TABLE;
    }
}
