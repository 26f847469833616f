package io.spile.testing.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spile.testing.PostgresCluster;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/** Replays the calls that SAP got on PostgreSQL, against the same rows under the same primary key. */
public final class LoadJudge implements AutoCloseable {
    /** A table's rows, as the texts of their cells. */
    public interface Rows {
        void forEach(Consumer<List<@Nullable String>> action);
    }

    /** @param levels the pages of the index that a search reads, from its root to a leaf */
    private record Copy(Table table, long levels, long entriesPerLeaf) {}

    private final PostgresCluster cluster;
    private final Connection connection;
    private final Map<String, Copy> copies = new HashMap<>();
    private final Map<String, Long> counts = new HashMap<>();

    /** Takes over {@code cluster}, and closes it. */
    public LoadJudge(PostgresCluster cluster) throws SQLException {
        this.cluster = cluster;
        this.connection = cluster.connect();
        execute("CREATE EXTENSION pgstattuple");
        execute("SET max_parallel_workers_per_gather = 0");
        // A scan starts at the first row, and not where the last one stopped.
        execute("SET synchronize_seqscans = off");
        // ANALYZE then reads all of a table of up to 300,000 rows, and a test's plans do not depend on a sample.
        execute("SET default_statistics_target = 1000");
        execute("SET maintenance_work_mem = '256MB'");
        // The counters that leavesWalked() reads stand still only within a transaction.
        connection.setAutoCommit(false);
    }

    public boolean has(String table) {
        return copies.containsKey(table);
    }

    public void add(Table table, Rows rows) throws SQLException, IOException {
        String name = table.identifier();
        execute("CREATE UNLOGGED TABLE %s (%s) WITH (autovacuum_enabled = off)".formatted(name, table.definition()));
        String copy = "COPY %s FROM STDIN (FORMAT csv, FREEZE)".formatted(name);
        try (Writer csv = new BufferedWriter(
                new OutputStreamWriter(new PGCopyOutputStream(connection.unwrap(PGConnection.class), copy), UTF_8))) {
            rows.forEach(row -> write(row, csv));
        }
        execute("ALTER TABLE %s ADD CONSTRAINT %s PRIMARY KEY (%s)".formatted(name, table.index(), table.key()));
        // No other column has an index, so no plan hangs on one.
        execute("ANALYZE %s (%s)".formatted(name, table.key()));
        connection.commit();
        String shape = " FROM pgstatindex('%s')".formatted(table.index());
        long leaves = number("SELECT greatest(leaf_pages, 1)" + shape);
        long entries = number("SELECT count(*) FROM " + name);
        copies.put(table.name(), new Copy(table, number("SELECT tree_level + 1" + shape), entries / leaves));
    }

    public Verdict judge(List<Select> selects) throws SQLException {
        List<Verdict.Call> calls = new ArrayList<>();
        for (Select select : selects) {
            calls.add(replay(select));
        }
        return new Verdict(calls);
    }

    private Verdict.Call replay(Select select) throws SQLException {
        Copy copy = Objects.requireNonNull(copies.get(select.table()), () -> select.table() + " was not added");
        long leavesBefore = leavesWalked(copy);
        Plan plan = new Plan(value(
                "EXPLAIN (ANALYZE, TIMING OFF, FORMAT XML) " + copy.table().query(select)));
        // A condition on a later key field is tested inside the index, and EXPLAIN does not count the entries that
        // fail it. The pages do. One is let off, as even two neighbours may lie on two.
        long entriesWalked = (leavesWalked(copy) - leavesBefore - 1) * copy.entriesPerLeaf();
        long read = plan.rowsGiven();
        long matching = read < select.limit() ? read : count(copy.table().count(select));
        Cost cost = new Cost(1, read, Math.max(plan.rowsVisited(), entriesWalked), matching, plan.millis());
        return new Verdict.Call(select, cost, plan.outline());
    }

    /** The pages of the index that were reached from their neighbour, and not by a search from the root. */
    private long leavesWalked(Copy copy) throws SQLException {
        return number(("SELECT pg_stat_get_xact_blocks_fetched(i) - %d * pg_stat_get_xact_numscans(i)"
                        + " FROM CAST('%s' AS regclass) AS i")
                .formatted(copy.levels(), copy.table().index()));
    }

    private long count(String query) throws SQLException {
        Long count = counts.get(query);
        if (count == null) {
            count = number(query);
            counts.put(query, count);
        }
        return count;
    }

    private static void write(List<@Nullable String> row, Writer csv) {
        StringBuilder line = new StringBuilder();
        for (String cell : row) {
            if (cell != null) {
                line.append('"').append(cell.replace("\"", "\"\"")).append('"');
            }
            line.append(',');
        }
        line.setCharAt(line.length() - 1, '\n');
        try {
            csv.append(line);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private long number(String query) throws SQLException {
        return Long.parseLong(value(query));
    }

    private String value(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            result.next();
            return result.getString(1);
        }
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException, IOException {
        try (cluster) {
            connection.close();
        }
    }
}
