package io.spile.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.spile.demo.DemoOptions;
import io.spile.demo.DemoSystem;
import io.spile.sql.state.Queries;
import io.spile.testing.FaultProxy;
import io.spile.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeIT extends ProcessTest {
    private static final String UNBALANCED = """
            SELECT (SELECT count(*) FROM erp.bkpf), count(*) FILTER (WHERE h.belnr IS NULL OR i.belnr IS NULL)
            FROM erp.bkpf h FULL JOIN erp.bseg i USING (bukrs, belnr, gjahr)""";

    @TempDir
    Path folder;

    @Test
    void theExampleServesItsReplicaAndLiveViewsAndStopsOnSigterm() throws Exception {
        for (String file : List.of("finance.sql", "finance.toml")) {
            Files.copy(Prerequisites.projectRoot().resolve("examples").resolve(file), folder.resolve(file));
        }
        Process process = start("--demo", "--init", "finance.sql", "--run", "finance.toml", "--every", "15m");
        try (Connection client = connect(process, "demo", "demo")) {
            assertThat(row(
                            client,
                            "SELECT sum(documents) = (SELECT count(*) FROM replica.bkpf) FROM documents_per_month"))
                    .isEqualTo("t");
            assertThat(
                            row(
                                    client,
                                    "SELECT DISTINCT name = name1 FROM open_items JOIN sap.kna1 ON customer = ltrim(kunnr, '0') WHERE customer = '48'"))
                    .isEqualTo("t");
            assertThat(
                            row(
                                    client,
                                    "SELECT obj_description(conrelid), pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid = 'replica.bkpf'::regclass"))
                    .matches("Accounting Document Header\\|PRIMARY KEY \\((mandt, )?bukrs, belnr, gjahr\\)");
            assertThat(row(client, "SELECT count(*) FROM pg_tables WHERE tablename LIKE '%spile%'"))
                    .isEqualTo("0");

            process.toHandle().destroy();
            assertThat(process.waitFor()).isZero();
            assertThat(folder.resolve("log"))
                    .content()
                    .contains("\"user\":\"demo\"", "57P01")
                    .doesNotContain("Warning", "Error");
            assertThat(folder.resolve("out/finance.duckdb.wal")).doesNotExist();
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void readersSeeWholeLoadsWhileTheyGoOn() throws Exception {
        spile.bash("printf '\\xef\\xbb\\xbfpäss word\\r\\n' | \"$0\" serve --add-user anna")
                .success();
        try (DemoSystem sap =
                DemoSystem.start(DemoOptions.defaults().withErpScale(0.05).withoutUntracedChanges())) {
            Files.writeString(folder.resolve("erp.toml"), """
                    dataset = 'erp'
                    %s
                    source = [{ type = 'rfc', table_names = ['BKPF', 'BSEG'], incremental = true }]
                    """.formatted(credentials(sap.logon())));
            Files.writeString(
                    folder.resolve("init.sql"),
                    "SET spile_exact_text = true; " + createSecret(sap.logon())
                            + "; CREATE OR REPLACE VIEW types AS SELECT F_UTCL FROM sap_read_table('ZTYPES')");
            Process process = start("--init", "init.sql", "--run", "erp.toml", "--every", "1s");
            try (Connection client = connect(process, "anna", "päss word")) {
                assertThat(row(client, "SELECT DISTINCT pg_typeof(f_utcl) FROM types"))
                        .isEqualTo("text");
                for (int day = 0; day < 3; day++) {
                    String before = row(client, UNBALANCED);
                    afterALoad(() -> sap.business(3));
                    for (String now = before; now.equals(before); now = row(client, UNBALANCED)) {
                        assertThat(now).endsWith("|0");
                    }
                }
                assertThat(row(client, UNBALANCED)).endsWith("|0");
            } finally {
                process.destroyForcibly();
            }
        }
    }

    @Test
    void aRestartLoadsANewTableForItsViewAndServesWhileSapIsDown() throws Exception {
        try (DemoSystem sap = DemoSystem.start(DemoOptions.defaults());
                FaultProxy proxy = FaultProxy.to(sap.port())) {
            Map<String, String> logon = proxy.reroute(sap.logon());
            String pipeline =
                    "dataset = 'raw'\n" + credentials(logon) + "\nsource = [{ type = 'rfc', table_names = %s }]";
            spile.run(
                    Map.of(),
                    "run",
                    Files.writeString(folder.resolve("erp.toml"), pipeline.formatted("['T000']"))
                            .toString());
            Files.writeString(folder.resolve("erp.toml"), pipeline.formatted("['T000', 'SCARR']"));
            Files.writeString(folder.resolve("init.sql"), createSecret(logon) + """
                    ; SET VARIABLE wanted = ['LH', 'NULL']; SET TimeZone = 'Europe/Berlin';
                    CREATE OR REPLACE VIEW carriers AS FROM raw.scarr WHERE list_contains(getvariable('wanted'), carrid);
                    -- This needs SAP.
                    CREATE OR REPLACE VIEW live AS FROM sap_read_table('SCARR');
                    COMMENT ON VIEW live IS 'Now';
                    CREATE SCHEMA IF NOT EXISTS daily; CREATE OR REPLACE VIEW daily.live AS FROM raw.t000;""");
            spile.bash("echo secret | \"$0\" serve --add-user ben").success();
            for (boolean isDown : List.of(false, true)) {
                if (isDown) {
                    proxy.failEachAfter(0, FaultProxy.Fault.CUT);
                }
                Process process = start("--init", "init.sql", "--run", "erp.toml", "--every", "1s");
                try (Connection client = connect(process, "ben", "secret")) {
                    assertThat(row(client, "SELECT carrid FROM carriers")).isEqualTo("LH");
                    assertThat(row(client, "SELECT count(*) FROM pg_class WHERE relname = 'live'"))
                            .isEqualTo(isDown ? "1" : "2");
                    proxy.heal();
                    while (!row(client, "SELECT count(*) FROM pg_description WHERE description = 'Now'")
                            .equals("1")) {
                        Thread.sleep(100);
                    }
                    assertThat(row(client, "SELECT carrid FROM live WHERE carrid = 'AA'"))
                            .isEqualTo("AA");
                } finally {
                    process.destroyForcibly().waitFor();
                }
            }
            assertThat(folder.resolve("log")).content().contains("waits until SAP answers");

            proxy.failEachAfter(0, FaultProxy.Fault.CUT);
            for (String later : List.of("DROP VIEW IF EXISTS main.\"LIVE\"", "USE main")) {
                Path script = Files.writeString(
                        folder.resolve("later.sql"),
                        createSecret(logon) + "; CREATE VIEW live AS FROM sap_read_table('SCARR');" + later);
                assertThat(spile.run(Map.of(), "serve", "--port", "0", "--init", script.toString())
                                .err())
                        .contains("cannot start while SAP is down");
            }
        }
    }

    @Test
    void mistakesAreExplainedBeforeItServes() throws IOException {
        assertThat(spile.run(Map.of("SPILE_HOME", folder.toString()), "serve", "--port", "0")
                        .failure())
                .contains("--add-user");
        assertThat(spile.run(Map.of(), "serve", "--demo", "--host", "0.0.0.0").failure())
                .contains("needs TLS");
        assertThat(spile.run(Map.of(), "serve", "--demo", "missing.duckdb").failure())
                .contains("There is no database");
        assertThat(spile.run(Map.of(), "serve", "--add-user", "anna").failure()).contains("password is empty");
    }

    /** SAP is no snapshot, so a change in the middle of a load may rightly leave a header ahead of its items until the next. */
    private void afterALoad(Runnable change) throws Exception {
        String before = Files.readString(folder.resolve("log"));
        while (!Files.readString(folder.resolve("log"))
                .substring(before.length())
                .contains("0 failed")) {
            Thread.sleep(5);
        }
        change.run();
    }

    private static String credentials(Map<String, String> logon) {
        return logon.entrySet().stream()
                .map(field -> field.getKey() + " = '" + field.getValue() + "'")
                .collect(joining(", ", "credentials = { ", " }"));
    }

    private Process start(String... arguments) throws IOException {
        String[] all = Stream.concat(Stream.of("serve", "--port", "0"), Stream.of(arguments))
                .toArray(String[]::new);
        return spile.command(Map.of(), all)
                .directory(folder.toFile())
                .redirectError(folder.resolve("log").toFile())
                .start();
    }

    private Connection connect(Process process, String user, String password) throws IOException, SQLException {
        String ready = process.inputReader().readLine();
        assertThat(ready).as(Files.readString(folder.resolve("log"))).startsWith("ready on 127.0.0.1:");
        return DriverManager.getConnection(
                "jdbc:postgresql://" + ready.substring("ready on ".length()) + "/any", user, password);
    }

    private static String row(Connection client, String sql) throws SQLException {
        List<String> rows = Queries.rows(
                client,
                sql,
                row -> row.getString(1) + (row.getMetaData().getColumnCount() > 1 ? "|" + row.getString(2) : ""));
        assertThat(rows).hasSize(1);
        return rows.getFirst();
    }
}
