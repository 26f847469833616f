package io.spile.sql.odp;

import io.spile.connectors.odp.Owner;
import io.spile.sql.state.LogTable;
import io.spile.sql.state.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a database file is called as the {@link Owner} of subscriptions. It is drawn at random and kept in the file, so it
 * moves with it. Every later release must read it; docs/odp.md has the format.
 */
final class DatabaseIds {
    private static final int VERSION = 1;
    private static final String TABLE = "odp_owner";

    private DatabaseIds() {}

    /** @param file the database that is to keep the pointer, if it outlasts the process */
    static synchronized Owner owner(Connection side, Optional<String> file) throws SQLException {
        Set<String> all = new HashSet<>();
        for (LogTable table : LogTable.all(side, TABLE, VERSION)) {
            // Whoever can only read a database cannot store its changes.
            if (table.isWritable(side)) {
                all.addAll(ids(side, table));
            }
        }
        if (file.isEmpty()) {
            return new Owner("", all, false);
        }
        LogTable table = new LogTable(file.get(), TABLE);
        table.create(side, "format_version INTEGER NOT NULL, id VARCHAR NOT NULL");
        if (ids(side, table).isEmpty()) {
            Queries.update(side, "INSERT INTO " + table.sql() + " VALUES (" + VERSION + ", ?)", Owner.newId());
        }
        return new Owner(ids(side, table).getFirst(), all, false);
    }

    private static List<String> ids(Connection side, LogTable table) throws SQLException {
        return Queries.rows(side, "SELECT id FROM " + table.sql(), row -> row.getString(1));
    }
}
