package io.spile.sql.odp;

import io.spile.connectors.odp.OdpSystem;
import io.spile.connectors.odp.Subscriber;
import io.spile.sql.state.LogTable;
import io.spile.sql.state.Queries;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The requests of one subscription whose rows were committed, in tables of the user's databases. The newest counts.
 * Every later release must read them; docs/odp.md has the format.
 *
 * <p>A transaction of the user's only adds a row, which cannot conflict with what others have committed meanwhile.
 */
final class CommittedRequests {
    private static final int VERSION = 1;
    private static final String TABLE = "odp_rfc_requests";
    private static final String COLUMNS = """
            format_version INTEGER NOT NULL, system VARCHAR NOT NULL, subscriber_type VARCHAR NOT NULL,
            subscriber_name VARCHAR NOT NULL, subscriber_process VARCHAR NOT NULL, odp_context VARCHAR NOT NULL,
            odp_name VARCHAR NOT NULL, pointer DECIMAL(23,9) NOT NULL""";
    private static final String OF_SUBSCRIPTION = " WHERE system = ? AND subscriber_type = ? AND subscriber_name = ?"
            + " AND subscriber_process = ? AND odp_context = ? AND odp_name = ?";
    private static final String WRITABLE = "FROM system.main.duckdb_databases() WHERE NOT internal AND NOT readonly";

    private final List<String> key;

    private record Database(String name, boolean isFile, boolean isDuckDb) {}

    /** Logs on, to ask the system for its id. */
    CommittedRequests(OdpSystem odp, Subscriber subscriber) {
        this.key = List.of(
                odp.identity(),
                odp.subscriberType(),
                subscriber.name(),
                subscriber.process(),
                subscriber.provider().context(),
                subscriber.provider().name());
    }

    /** The table in the current database. If that is in memory and just one file is attached, in that file. */
    static Optional<LogTable> createTable(Connection transaction, Connection side) throws SQLException {
        String current = Queries.rows(transaction, "SELECT system.main.current_database()", row -> row.getString(1))
                .getFirst();
        List<Database> writable = Queries.rows(
                side,
                "SELECT database_name, NOT starts_with(coalesce(path, ':memory:'), ':memory:'), type = 'duckdb' "
                        + WRITABLE,
                row -> new Database(row.getString(1), row.getBoolean(2), row.getBoolean(3)));
        List<Database> files = writable.stream().filter(Database::isFile).toList();
        Optional<LogTable> table = writable.stream()
                .filter(database ->
                        files.size() == 1 ? database.isFile() : database.name().equals(current))
                .filter(Database::isDuckDb)
                .map(database -> new LogTable(database.name(), TABLE))
                .findFirst();
        if (table.isPresent()) {
            table.get().create(side, COLUMNS);
        }
        return table;
    }

    /**
     * DuckDB lets a transaction write to one database, does not tell which it has written to, and aborts it for a
     * wrong guess. So no other may have a table. Nor does a transaction see a table that is younger than itself.
     */
    static boolean canWrite(Connection transaction, LogTable table) throws SQLException {
        String others = "FROM system.main.duckdb_tables() WHERE database_name <> ? AND schema_name <> ?"
                + " AND database_name IN (SELECT database_name " + WRITABLE + ") LIMIT 1";
        return table.exists(transaction)
                && Queries.rows(transaction, others, _ -> true, table.database(), LogTable.SCHEMA)
                        .isEmpty();
    }

    Optional<BigDecimal> newest(Connection side) throws SQLException {
        List<BigDecimal> pointers = new ArrayList<>();
        for (LogTable table : LogTable.all(side, TABLE, VERSION)) {
            pointers.addAll(Queries.rows(
                    side,
                    "SELECT pointer FROM " + table.sql() + OF_SUBSCRIPTION,
                    row -> row.getBigDecimal(1),
                    keyAnd()));
        }
        return pointers.stream().max(Comparator.naturalOrder());
    }

    void add(Connection connection, LogTable table, BigDecimal pointer) throws SQLException {
        Queries.update(
                connection,
                "INSERT INTO " + table.sql() + " VALUES (" + VERSION + ", ?, ?, ?, ?, ?, ?, ?::DECIMAL(23,9))",
                keyAnd(pointer.toPlainString()));
    }

    void forgetBefore(Connection side, LogTable table, BigDecimal pointer) throws SQLException {
        Queries.update(
                side,
                "DELETE FROM " + table.sql() + OF_SUBSCRIPTION + " AND pointer < ?::DECIMAL(23,9)",
                keyAnd(pointer.toPlainString()));
    }

    void forget(Connection side) throws SQLException {
        for (LogTable table : LogTable.all(side, TABLE, VERSION)) {
            if (table.isWritable(side)) {
                Queries.update(side, "DELETE FROM " + table.sql() + OF_SUBSCRIPTION, keyAnd());
            }
        }
    }

    private String[] keyAnd(String... more) {
        return Stream.concat(key.stream(), Stream.of(more)).toArray(String[]::new);
    }
}
