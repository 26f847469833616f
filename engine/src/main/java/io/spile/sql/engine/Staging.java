package io.spile.sql.engine;

import static java.util.stream.Collectors.joining;

import io.spile.sql.catalogue.CommitGuard;
import io.spile.sql.script.SqlStatement;
import io.spile.sql.script.WrittenTable;
import io.spile.sql.state.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A delta in a place that ends with the process: a variable, a temporary table, or a database in memory beside a file.
 * That is safe only on its way to a lasting one, within one transaction. So the places that hold it are followed by their
 * names, until a statement that names one has written to a lasting table or a file.
 */
final class Staging implements CommitGuard {
    private static final String DATABASES = """
            SELECT database_name, starts_with(coalesce(path, ':memory:'), ':memory:'), internal, readonly
            FROM system.main.duckdb_databases()""";

    private static final String ON_SEARCH_PATH = """
            SELECT database_name FROM system.main.duckdb_tables()
            WHERE lower(table_name) = lower(?) AND system.main.in_search_path(database_name, schema_name)""";

    private static final String WITH_SCHEMA = """
            SELECT database_name FROM system.main.duckdb_schemas()
            WHERE lower(schema_name) = lower(?) AND system.main.in_search_path(database_name, schema_name)
                AND database_name NOT IN ('temp', 'system')""";

    private static final String VIEWS =
            "SELECT lower(view_name), lower(sql) FROM system.main.duckdb_views() WHERE NOT internal";

    private record Database(String name, boolean inMemory, boolean isInternal, boolean isReadOnly) {}

    /** @param names of the tables, views and variables through which its rows can be reached, in lower case */
    private record Staged(String function, String place, Set<String> names) {}

    private final List<Staged> pending = new CopyOnWriteArrayList<>();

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

    void stage(String function, String place, SqlStatement statement) {
        pending.add(new Staged(function, place, new HashSet<>(targets(statement))));
    }

    /** What a later statement of the transaction does to the staged deltas, once it has succeeded. */
    Runnable effectOf(SqlStatement statement, Connection duckdb) throws SQLException {
        boolean isExport = statement.copiesToFile();
        if (pending.isEmpty()
                || statement.startsWith("DELETE")
                || (!isExport && targets(statement).isEmpty())) {
            return () -> {};
        }
        List<Staged> named = new ArrayList<>();
        for (Staged staged : pending) {
            if (statement.mentionsAny(staged.names()) || statement.mentionsAny(withViews(staged.names(), duckdb))) {
                named.add(staged);
            }
        }
        return isExport || placeOf(statement, duckdb).isEmpty()
                ? () -> pending.removeAll(named)
                : () -> named.forEach(staged -> staged.names().addAll(targets(statement)));
    }

    @Override
    public void checkCommit() {
        if (!pending.isEmpty()) {
            Staged staged = pending.getFirst();
            throw new IllegalStateException("Nothing was committed, and the changes will come again: the rows of "
                    + staged.function() + " are only in " + staged.place()
                    + ", which ends with this process. Store them in a database file, or COPY them, before the COMMIT");
        }
    }

    private static List<String> targets(SqlStatement statement) {
        Stream<String> variable = statement.startsWith("SET") && statement.has(1, "VARIABLE")
                ? statement.nameAt(2).stream()
                : Stream.empty();
        return Stream.concat(
                        variable,
                        WrittenTable.of(statement).stream()
                                .map(table -> table.name().getLast()))
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
    }

    private static Set<String> withViews(Set<String> tables, Connection duckdb) throws SQLException {
        List<Map.Entry<String, String>> views =
                Queries.rows(duckdb, VIEWS, row -> Map.entry(row.getString(1), row.getString(2)));
        Set<String> names = new HashSet<>(tables);
        for (int known = 0; known < names.size(); ) {
            known = names.size();
            Pattern any =
                    Pattern.compile(names.stream().map(Pattern::quote).collect(joining("|", "(?<!\\w)(", ")(?!\\w)")));
            views.stream()
                    .filter(view -> any.matcher(view.getValue()).find())
                    .forEach(view -> names.add(view.getKey()));
        }
        return names;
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
                : Queries.rows(
                        duckdb,
                        WITH_SCHEMA,
                        row -> row.getString(1),
                        table.qualifier().orElse(""));
        return found.isEmpty()
                ? Queries.rows(duckdb, "SELECT system.main.current_database()", row -> row.getString(1))
                : found;
    }
}
