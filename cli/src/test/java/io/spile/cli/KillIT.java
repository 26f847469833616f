package io.spile.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.spile.demo.DemoOptions;
import io.spile.demo.DemoSystem;
import io.spile.demo.database.Row;
import io.spile.demo.odq.Provider;
import io.spile.testing.PostgresCluster;
import io.spile.testing.Prerequisites;
import io.spile.testing.Warehouse;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Pipelines whose process is killed at seeded points. {@code -Dspile.kills=50 -Dspile.seed=7} tries more. */
class KillIT extends ProcessTest {
    private static final int KILLS = Integer.getInteger("spile.kills", 2);
    private static final long SEED = Long.getLong("spile.seed", 1);
    private static final int ROWS = 400;

    @ParameterizedTest
    @EnumSource
    void aRerunLeavesWhatAnUninterruptedRunWould(Warehouse.Kind kind, @TempDir Path folder) throws Exception {
        try (DemoSystem sap = DemoSystem.start(DemoOptions.defaults());
                PostgresCluster postgres = kind == Warehouse.Kind.POSTGRES ? Prerequisites.postgres() : null) {
            Warehouse warehouse = new Warehouse(kind, folder, () -> postgres);
            String file = prepare(sap, warehouse).toString();
            Random random = new Random(SEED * 31 + kind.name().hashCode());

            for (int kill = 1; kill <= KILLS; kill++) {
                // A first load takes some forty calls, and a later run about twenty.
                killDuring(sap, file, 4 + random.nextInt(kill == 1 ? 36 : 16), random.nextInt(200), kill == 1);
                sap.insert("ZORDERS", order(ROWS + kill, kill, kill));
                sap.update("ZORDERS", order(random.nextInt(ROWS), kill, -kill));
            }
            Outcome last = spile.run(Map.of(), "run", file);

            assertThat(last.status()).as(last.err()).isZero();
            List<String> inSap = sap.rows("ZORDERS").stream()
                    .map(row -> String.join("|", row.values()))
                    .sorted()
                    .toList();
            assertThat(warehouse.rows("SELECT id, version, net FROM @zorders")).isEqualTo(inSap);
            assertThat(warehouse.rows("SELECT id, version, net FROM @abap_cds_zorders_e"))
                    .isEqualTo(inSap);
            assertThat(warehouse.rows("SELECT sum(net) FROM @bw_zorders_f"))
                    .isEqualTo(warehouse.rows("SELECT sum(net) FROM @zorders"));
        }
    }

    /** @param overlap whether to try a second run while SAP holds the first */
    private void killDuring(DemoSystem sap, String file, int call, int millisAfter, boolean overlap) throws Exception {
        CompletableFuture<Object> reached = new CompletableFuture<>();
        CompletableFuture<Object> released = new CompletableFuture<>();
        AtomicInteger calls = new AtomicInteger();
        sap.observeCalls(name -> {
            if (calls.incrementAndGet() >= call) {
                reached.complete(name);
                released.join();
            }
        });
        Process run = spile.command(Map.of(), "run", file)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
        try {
            CompletableFuture.anyOf(reached, run.onExit()).join();
            if (overlap) {
                Outcome second = Outcome.of("run", file);
                assertThat(second.failure()).contains("Another run");
                assertThat(second.status()).isEqualTo(3);
            }
            released.complete(true);
            if (run.waitFor(millisAfter, TimeUnit.MILLISECONDS)) {
                assertThat(run.exitValue()).isZero();
            }
        } finally {
            released.complete(true);
            run.destroyForcibly().waitFor();
        }
    }

    private static Path prepare(DemoSystem sap, Warehouse warehouse) throws IOException {
        sap.addTable("""
                {"name": "ZORDERS", "rows": [], "fields": [{"name": "ID", "type": "INT4", "key": true},
                    {"name": "VERSION", "type": "NUMC", "length": 4}, {"name": "NET", "type": "DEC", "length": 9, "decimals": 2}]}""");
        sap.insert(
                "ZORDERS",
                IntStream.range(0, ROWS).mapToObj(id -> order(id, 0, id)).toArray(Row[]::new));
        sap.queues().add(new Provider("ABAP_CDS", "ZORDERS$E", "Orders", "ZORDERS", Provider.Deltas.AFTER_IMAGES));
        sap.queues().add(new Provider("BW", "ZORDERS$F", "Orders", "ZORDERS", Provider.Deltas.ADDITIVE));
        String credentials = sap.logon().entrySet().stream()
                .map(field -> "credentials." + field.getKey() + " = '" + field.getValue() + "'\n")
                .collect(joining());
        return Files.writeString(warehouse.folder().resolve("sap.toml"), warehouse.toml() + credentials + """
                checkpoint_rows = 1
                settings.erpl_rfc_fetch_size = 150
                source = [
                    { type = 'rfc', table_names = ['ZORDERS'], cursor_columns.ZORDERS = 'VERSION' },
                    { type = 'odp', names = ['ZORDERS$E'] },
                    { type = 'odp', context = 'BW', names = ['ZORDERS$F'] }]
                """);
    }

    private static Row order(int id, int version, int net) {
        return Row.of(id, "%04d".formatted(version), net + ".50");
    }
}
