package io.spile.sql.engine;

import io.spile.sql.catalogue.CommitGuard;
import io.spile.sql.script.SqlStatement;
import io.spile.sql.script.WrittenTable;
import io.spile.sql.state.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A delta in a place that ends with the process: a variable, a temporary table, or a database in memory beside a file.
 * That is safe only on its way to a lasting one, within one transaction.
 */
final class Staging implements CommitGuard {
    private static final String DATABASES = """
            SELECT database_name, starts_with(coalesce(path, ':memory:'), ':memory:'), internal, readonly
            FROM system.main.duckdb_databases()""";

    private static final String ON_SEARCH_PATH = """
            SELECT database_name FROM system.main.duckdb_tables()
            WHERE lower(table_name) = lower(?) AND system.main.in_search_path(database_name, schema_name)""";

    private record Database(String name, boolean inMemory, boolean isInternal, boolean isReadOnly) {}

    /** What is staged and where, until a statement has passed rows on. */
    private volatile @Nullable String pending;

    /** How a message names the place of this kind that a statement writes to. */
    static Optional<String> placeOf(SqlStatement statement, Connection duckdb) throws SQLException {
        if (statement.startsWith("SET")) {
            return Optional.of("a variable");
        }
        List<Database> databases = Queries.rows(
                duckdb,
                DATABASES,
                row -> new Database(row.getString(1), row.getBoolean(2), row.getBoolean(3), row.getBoolean(4)));
        boolean hasFile = databases.stream().anyMatch(database -> !database.inMemory() && !database.isReadOnly());
        for (WrittenTable table : WrittenTable.of(statement)) {
            List<String> candidates = databasesOf(table, databases, duckdb);
            for (Database database : databases) {
                if (candidates.stream().anyMatch(database.name()::equalsIgnoreCase)) {
                    if (database.isInternal()) {
                        return Optional.of("the temporary table " + table.name().getLast());
                    }
                    if (database.inMemory() && hasFile) {
                        return Optional.of("the in-memory database " + database.name());
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** Whether the statement may take rows to a lasting table, to a file or to its caller. */
    static boolean passesRowsOn(SqlStatement statement, Connection duckdb) throws SQLException {
        return statement.onlyReads()
                || statement.startsWith("COPY")
                || (!WrittenTable.of(statement).isEmpty()
                        && placeOf(statement, duckdb).isEmpty());
    }

    void stage(String function, String place) {
        pending = "the rows of " + function + " are only in " + place;
    }

    void passOn() {
        pending = null;
    }

    @Override
    public void checkCommit() {
        if (pending != null) {
            throw new IllegalStateException("Nothing was committed, and the changes will come again: " + pending
                    + ", which ends with this process. Store them in a database file before the COMMIT");
        }
    }

    private static List<String> databasesOf(WrittenTable table, List<Database> databases, Connection duckdb)
            throws SQLException {
        if (table.kind() == WrittenTable.Kind.NEW_TEMPORARY) {
            return List.of("temp");
        }
        Optional<String> named = table.qualifier()
                .filter(first -> databases.stream().map(Database::name).anyMatch(first::equalsIgnoreCase));
        if (named.isPresent()) {
            return List.of(named.get());
        }
        List<String> found = table.kind() == WrittenTable.Kind.EXISTING
                ? Queries.rows(
                        duckdb,
                        ON_SEARCH_PATH,
                        row -> row.getString(1),
                        table.name().getLast())
                : List.of();
        return found.isEmpty()
                ? Queries.rows(duckdb, "SELECT system.main.current_database()", row -> row.getString(1))
                : found;
    }
}
