package io.spile.demo.hana;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** A private database that {@link DriverManager} knows by a URL of its own. It is made at the first logon. */
public final class HanaStandIn implements AutoCloseable {
    private static final String USER = "DEMO";
    private static final String PASSWORD = "demo";
    private static final List<String> CONTENT = List.of("CREATE SCHEMA DEMO", """
            CREATE COLUMN TABLE DEMO.ORDERS (
                ID INTEGER PRIMARY KEY, ITEM NVARCHAR(100), AMOUNT DECIMAL(15, 2), UPDATED INTEGER)
            """);
    /** Fifty rows to each value of UPDATED, then 1,200 that share one, which is more than a default page. */
    private static final String ORDERS = """
            INSERT INTO DEMO.ORDERS
            SELECT n, ['Bolt', 'Gasket', 'Valve', 'Pump', 'Flange'][n % 5 + 1] || ' ' || n, n * 7919 % 100000 * 0.01,
                   CASE WHEN n <= 600 THEN (n + 49) // 50 WHEN n <= 1800 THEN 13 ELSE (n - 1101) // 50 END
            FROM range(1, 2501) AS numbers(n)
            """;

    /** As S/4HANA keeps material documents: new ones go to MATDOC alone, and ABAP reads MSEG through a view on that. */
    private static final List<String> S4_CONTENT = List.of(
            "CREATE SCHEMA SAPHANADB",
            """
            CREATE COLUMN TABLE SAPHANADB.DD02L (
                TABNAME NVARCHAR(30), AS4LOCAL NVARCHAR(1), AS4VERS NVARCHAR(4), TABCLASS NVARCHAR(8),
                VIEWREF NVARCHAR(30), PRIMARY KEY (TABNAME, AS4LOCAL, AS4VERS))
            """,
            "CREATE COLUMN TABLE SAPHANADB.MSEG (MANDT NVARCHAR(3), MBLNR NVARCHAR(10), MENGE DECIMAL(13, 3))",
            "CREATE COLUMN TABLE SAPHANADB.MATDOC (MANDT NVARCHAR(3), MBLNR NVARCHAR(10), MENGE DECIMAL(13, 3))",
            "CREATE VIEW SAPHANADB.NSDM_V_MSEG AS SELECT MANDT, MBLNR, MENGE FROM SAPHANADB.MATDOC");

    private static final String S4_ROWS = """
            INSERT INTO SAPHANADB.DD02L VALUES
                ('DD02L', 'A', '0000', 'TRANSP', ''), ('MATDOC', 'A', '0000', 'TRANSP', ''),
                ('MSEG', 'A', '0000', 'TRANSP', 'NSDM_V_MSEG'), ('NSDM_V_MSEG', 'A', '0000', 'VIEW', '');
            INSERT INTO SAPHANADB.MATDOC SELECT '001', 4900000000 + n, 10 * n FROM range(1, 6) AS numbers(n);
            INSERT INTO SAPHANADB.MSEG FROM SAPHANADB.MATDOC ORDER BY MBLNR LIMIT 2
            """;

    /** Lets a test watch the database, hold it up, or make it fail. */
    public interface Observer {
        default void beforeStatement(String sql) throws SQLException {}

        /** @param row counted from 1 in each result */
        default void beforeRow(long row) throws SQLException {}

        /** For what HANA can store and DuckDB cannot, such as half a surrogate pair. */
        default String text(String stored) {
            return stored;
        }
    }

    private final String url = "jdbc:sap-demo:" + UUID.randomUUID();
    private final StandInDriver driver = new StandInDriver(url, this);
    private final Set<StandInConnection> connections = ConcurrentHashMap.newKeySet();
    private final AtomicInteger logons = new AtomicInteger();
    /** HANA makes a writer wait for another's rows, where DuckDB would fail it. So writers take turns. */
    private final Semaphore writer = new Semaphore(1, true);

    private volatile Observer observer = new Observer() {};
    private @Nullable DuckDBConnection root;

    private HanaStandIn() {}

    public static HanaStandIn start() {
        HanaStandIn standIn = new HanaStandIn();
        try {
            DriverManager.registerDriver(standIn.driver);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return standIn;
    }

    /** The fields of a {@code hana} secret. */
    public Map<String, String> logon() {
        return Map.of("url", url, "user", USER, "password", PASSWORD);
    }

    public void observe(Observer next) {
        observer = next;
    }

    /** How many logons were tried, refused ones too. */
    public int logons() {
        return logons.get();
    }

    public int openConnections() {
        return connections.size();
    }

    /** As a restart of the server would. */
    public void dropConnections() throws SQLException {
        for (StandInConnection connection : connections) {
            connection.close();
        }
    }

    StandInConnection connect(Properties properties) throws SQLException {
        logons.incrementAndGet();
        if (!USER.equalsIgnoreCase(properties.getProperty("user"))
                || !PASSWORD.equals(properties.getProperty("password"))) {
            throw HanaError.LOGON.with("");
        }
        StandInConnection connection = new StandInConnection(this, root().duplicate());
        connections.add(connection);
        return connection;
    }

    void forget(StandInConnection connection) {
        connections.remove(connection);
    }

    Observer observer() {
        return observer;
    }

    Semaphore writer() {
        return writer;
    }

    private synchronized DuckDBConnection root() throws SQLException {
        if (root == null) {
            root = DriverManager.getConnection("jdbc:duckdb:;threads=1;jdbc_stream_results=true")
                    .unwrap(DuckDBConnection.class);
            Duck.run(root, "SET GLOBAL default_null_order = 'nulls_first_on_asc_last_on_desc'");
            // DuckDB would read a file of the same name in place of a missing table.
            Duck.run(root, "SET GLOBAL enable_external_access = false");
            Definitions definitions = new Definitions(root);
            definitions.createSystemViews();
            for (String sql : CONTENT) {
                definitions.run(Token.split(sql));
            }
            Duck.run(root, ORDERS);
            for (String sql : S4_CONTENT) {
                definitions.run(Token.split(sql));
            }
            Duck.run(root, S4_ROWS);
            for (String sql : CalculationView.DEFINITIONS) {
                definitions.run(Token.split(sql));
            }
        }
        return root;
    }

    @Override
    public synchronized void close() {
        try {
            DriverManager.deregisterDriver(driver);
            dropConnections();
            if (root != null) {
                root.close();
            }
        } catch (SQLException e) {
            throw new IllegalStateException("The HANA stand-in did not close: " + e.getMessage(), e);
        }
    }
}
