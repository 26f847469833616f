package io.spile.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spile.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunCommandTest {
    @TempDir
    Path folder;

    @Test
    void everyExampleRunsOnTheDemoSystem() throws IOException {
        try (Stream<Path> files = Files.list(Prerequisites.projectRoot().resolve("examples"))) {
            List<Path> examples =
                    files.filter(file -> file.toString().endsWith(".toml")).toList();
            assertThat(examples).isNotEmpty();
            for (Path example : examples) {
                Outcome run = Outcome.of(
                        "run",
                        "--demo",
                        Files.copy(example, folder.resolve(example.getFileName()))
                                .toString());
                assertThat(run.status()).as(run.err()).isZero();
                assertThat(run.out()).containsPattern("[1-9][0-9]* rows\n").contains(" 0 failed");
            }
        }
    }

    @Test
    void theDemoSystemLeavesAloneATableThatAnotherProgramMade() throws IOException {
        Path file =
                Files.writeString(folder.resolve("sap.toml"), "source = [{ type = 'rfc', table_names = ['T000'] }]");
        String database = folder.resolve("sap.duckdb").toString();
        Outcome.of(
                "-c", "CREATE SCHEMA sap_dataset; CREATE TABLE sap_dataset.t000 AS SELECT 'real' AS mandt", database);

        assertThat(Outcome.of("run", "--demo", file.toString()).err()).contains("--demo would mix its rows in");
        assertThat(Outcome.of("-c", "FROM sap_dataset.t000", database).out()).contains("real");
    }

    @Test
    void theExitStatusTellsWhatHappened() throws IOException {
        Path file = Files.writeString(
                folder.resolve("sap.toml"), "source = [{ type = 'rfc', table_names = ['SCARR', 'NOSUCH'] }]");
        Outcome partly = Outcome.of("--demo", "run", file.toString());
        assertThat(partly.status()).isEqualTo(1);
        assertThat(partly.err()).contains("Error: nosuch: Table NOSUCH does not exist");
        assertThat(partly.out()).containsPattern("scarr +replaced +9 rows\nnosuch +failed\n2 tables, 1 failed");

        Files.writeString(file, "source = [{ type = 'rfc', table_names = ['SCARR'], max_rows = 7 }]");
        Outcome differs = Outcome.of("run", "--demo", "--verify", file.toString());
        assertThat(differs.status()).isEqualTo(4);
        assertThat(differs.out()).contains("0 missing, 2 extra, 0 different");

        Outcome mistake = Outcome.of("run", file.toString());
        assertThat(mistake.status()).isEqualTo(2);
        assertThat(mistake.failure()).contains("sap.toml: There are no credentials");
    }
}
