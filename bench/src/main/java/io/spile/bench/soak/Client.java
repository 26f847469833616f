package io.spile.bench.soak;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** One connection, which stays open throughout. An answer that differs from the first to that query ends the run. */
final class Client {
    private static final String FLIGHTS = "odata_read('/sap/opu/odata/sap/ZFLIGHT_SRV/Flights')";
    private static final String WAIT = "FROM sap_rfc_invoke('RFC_PING_AND_WAIT', {SECONDS: 30})";

    /**
     * Only for databases that are soon closed. DuckDB keeps a little of each hash table, up to a bound that would take
     * this run hours to reach, and that would hide a leak of Spile's.
     */
    private static final String JOIN =
            "SELECT CARRNAME, count(*) FROM sap.SCARR JOIN sap.SPFLI USING (CARRID) GROUP BY 1";

    private static final List<String> QUERIES = List.of(
            "FROM sap_read_table('SFLIGHT') WHERE CARRID = 'LH'",
            "FROM sap_read_table('ZTYPES')",
            "FROM sap_read_table('SBOOK') LIMIT 10",
            "SELECT count(*), sum(PRICE) FROM sap_read_table('SFLIGHT', partitions = 3, fetch_size = 50)",
            "FROM sap.SCARR UNION ALL BY NAME FROM sap.SPFLI",
            "SELECT ECHOTEXT FROM sap_rfc_invoke('STFC_CONNECTION', {REQUTEXT: 'soak'})",
            "FROM sap_describe_fields('SBOOK')",
            "FROM sap_bics_query('0D_NW_C01', rows = ['0D_NW_CNTRY'])",
            "FROM " + FLIGHTS,
            "FROM odata_read('/sap/opu/odata4/sap/zflight/srvd/sap/zflight/0001/Flights') WHERE Carrid = 'LH' LIMIT 3",
            "SELECT CARRID, PRICE FROM sap_odp_read_full('BW', 'ZFLIGHT$F')");

    /** Each with a part of its message. */
    private static final List<Map.Entry<String, String>> FAILURES = List.of(
            Map.entry("FROM sap_read_table('ZMISSING')", "ZMISSING"),
            Map.entry("FROM sap_read_table('ZINVALID')", "ZINVALID"),
            Map.entry("FROM sap_read_table('SFLIGHT', FILTER = 'NOFIELD = 1')", "SFLIGHT"),
            Map.entry("SELECT error('midway') FROM sap_read_table('SBOOK')", "midway"),
            Map.entry("FROM sap_rfc_invoke('STFC_EXCEPTION')", "STFC_EXCEPTION"),
            Map.entry("FROM odata_read('/sap/opu/odata/sap/ZMISSING_SRV/Flights')", "ZMISSING_SRV"),
            Map.entry("SELECT missing FROM " + FLIGHTS, "missing"));

    private final Random random;
    private final String secrets;
    private final Map<String, Long> firstAnswers;
    private final Connection connection;

    /** Half of the connections stream their results. Half share one database, and the others each have their own. */
    Client(int number, String secrets, Map<String, Long> firstAnswers) throws SQLException {
        this.random = new Random(number);
        this.secrets = secrets;
        this.firstAnswers = firstAnswers;
        this.connection = open((number % 4 < 2 ? ":memory:shared" : "") + ";jdbc_stream_results=" + (number % 2 == 0));
    }

    /** Gives the number of queries. */
    long workUntil(Instant end) throws SQLException {
        long queries = 0;
        for (; Instant.now().isBefore(end); queries++) {
            switch (random.nextInt(20)) {
                case 0, 1, 2, 3 -> fail(pick(FAILURES));
                case 4 -> cancel(WAIT);
                case 5 -> cancel("SELECT max(BOOKID) FROM sap_read_table('SBOOK', partitions = 2, fetch_size = 200)");
                case 6 -> abandon("SELECT BOOKID FROM sap_read_table('SBOOK', fetch_size = 10000)");
                case 7 -> copyAndRollBack();
                case 8 -> visit();
                default -> query(connection, pick(QUERIES));
            }
        }
        return queries;
    }

    private Connection open(String url) throws SQLException {
        Connection opened = DriverManager.getConnection("jdbc:spile:" + url);
        try (Statement statement = opened.createStatement()) {
            statement.execute(secrets + "; ATTACH IF NOT EXISTS '' AS sap (TYPE sap_rfc)");
        }
        return opened;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private void query(Connection through, String sql) throws SQLException {
        long digest = 0;
        try (PreparedStatement statement = through.prepareStatement("SELECT hash(t) >> 24 FROM (" + sql + ") t");
                ResultSet result = statement.executeQuery()) {
            while (result.next()) {
                digest += result.getLong(1);
            }
        }
        if (firstAnswers.merge(sql, digest, (first, _) -> first) != digest) {
            throw new IllegalStateException("Two answers differ for: " + sql);
        }
    }

    private void fail(Map.Entry<String, String> failure) throws SQLException {
        try {
            query(connection, failure.getKey());
        } catch (SQLException e) {
            expect(e, failure.getValue());
            return;
        }
        throw new IllegalStateException("This did not fail: " + failure.getKey());
    }

    /** The cancel is repeated, since one that comes before the statement has begun does nothing. */
    private void cancel(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            CompletableFuture<Boolean> ended = new CompletableFuture<>();
            int delay = 1 + random.nextInt(200);
            Thread canceller = Thread.startVirtualThread(() -> {
                while (!ended.copy()
                        .completeOnTimeout(false, delay, TimeUnit.MILLISECONDS)
                        .join()) {
                    try {
                        statement.cancel();
                    } catch (SQLException e) {
                        throw new IllegalStateException(e);
                    }
                }
            });
            try (ResultSet result = statement.executeQuery(sql)) {
                result.next();
            } catch (SQLException e) {
                expect(e, "cancelled");
            } finally {
                ended.complete(true);
                join(canceller);
            }
        }
    }

    private void abandon(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.executeQuery(sql).next();
        }
    }

    private void copyAndRollBack() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("BEGIN; CREATE TEMP TABLE flights AS FROM sap.SFLIGHT; ROLLBACK");
        }
    }

    /** As a pool does, which now and then replaces a connection. */
    private void visit() throws SQLException {
        boolean shares = random.nextBoolean();
        try (Connection visitor = open(shares ? ":memory:shared" : "")) {
            query(visitor, pick(QUERIES));
            if (!shares) {
                query(visitor, JOIN);
            }
        }
    }

    private static void expect(SQLException failure, String words) throws SQLException {
        if (!String.valueOf(failure.getMessage()).contains(words)) {
            throw failure;
        }
    }

    private static void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
