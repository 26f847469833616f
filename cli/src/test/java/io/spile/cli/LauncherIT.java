package io.spile.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spile.testing.Prerequisites;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LauncherIT extends ProcessTest {
    @Override
    Installation install(Path folder) throws IOException {
        return Installation.unpack(folder);
    }

    @Test
    void theFirstCommandOfTheReadmePrintsItsAnswer() throws Exception {
        String sql =
                "SELECT CARRID, count(*) FROM sap_read_table('SFLIGHT') WHERE FLDATE >= DATE '2026-01-01' GROUP BY 1";

        assertThat(spile.run(Map.of(), "--demo", "-c", sql).success())
                .startsWith("┌")
                .contains("CARRID")
                .containsPattern("│ LH +│ +[1-9]\\d* │");
    }

    @Test
    void passesOverAnOldJavaAndKeepsTextWholeInTheCLocale() throws Exception {
        Path old = Files.createDirectories(spile.folder().resolveSibling("old-java/bin"))
                .getParent();
        Files.writeString(old.resolve("release"), "JAVA_VERSION=\"17.0.15\"\n");
        assertThat(Files.writeString(old.resolve("bin/java"), "exit 1").toFile().setExecutable(true))
                .isTrue();

        Outcome outcome = spile.bash("""
                ln -s "$0" link
                PATH=$JAVA_HOME/bin:$PATH JAVA_HOME=$PWD/old-java LC_ALL=C ./link --format csv -c "SELECT 'Größe 漢😀' AS ü" größe.duckdb
                ls *.duckdb""");

        assertThat(outcome.success()).isEqualTo("ü\nGröße 漢😀\ngröße.duckdb\n");
    }

    @Test
    void theWarmUpMakesAClassCacheThatTheJvmAccepts() throws Exception {
        assertThat(spile.bash("\"$0-warm-up\"").success()).isEmpty();

        Outcome outcome =
                spile.run(Map.of("JAVA_OPTS", "-Xlog:class+load=info:stderr"), "--format", "csv", "-c", "SELECT 1 a");

        assertThat(outcome.out()).isEqualTo("a\n1\n");
        assertThat(outcome.err())
                .contains("io.spile.cli.Main source: shared objects file")
                .contains("org.apache.commons.cli.DefaultParser source: shared objects file");

        Outcome afterMove = spile.bash("""
                mv 'my tools' moved
                moved/bin/spile --format csv -c 'SELECT 2 a'
                mv moved 'my tools'""");

        assertThat(afterMove.out() + afterMove.err()).isEqualTo("a\n2\n");

        Outcome afterUpgrade =
                spile.bash("touch 'my tools'/lib/spile-cli-*.jar; JAVA_OPTS=-Xlog:class+load \"$0\" --version");

        assertThat(afterUpgrade.out() + afterUpgrade.err()).contains("io.spile.cli.Main source: file:");
    }

    @Test
    void aClosedPipeEndsAnEndlessQueryQuietly() throws Exception {
        assertThat(spile.bash("\"$0\" --format csv -c 'FROM range(1e15::BIGINT)' | head -n 2; echo ${PIPESTATUS[0]}")
                        .success())
                .isEqualTo("range\n0\n141\n");
    }

    @Test
    void aSignalLeavesNeitherHalfAFileNorAnOpenDatabase() throws Exception {
        Outcome outcome = spile.bash("""
                "$0" stopped.db -c "CREATE TABLE t AS SELECT 1; COPY (FROM range(1e15::BIGINT)) TO 'half.csv'" &
                while kill -0 $! && [[ ! -s half.csv ]]; do sleep 0.05; done
                kill $!
                wait $!
                echo $? half.* stopped.*""");

        assertThat(outcome.out()).isEqualTo("143 half.* stopped.db\n");
    }

    @Test
    void aFullDiskIsAnError() throws Exception {
        Prerequisites.require(Files.exists(Path.of("/dev/full")), "there is no /dev/full");

        assertThat(spile.bash("\"$0\" --format json -c 'SELECT 1' >/dev/full").failure())
                .contains("No space left on device");
    }

    @Test
    void answersEachStatementOfAPipeAsItArrives() throws Exception {
        Process process = spile.command(Map.of(), "--format", "jsonl").start();
        try (BufferedReader answers = process.inputReader(UTF_8)) {
            try (Writer questions = process.outputWriter(UTF_8)) {
                questions.write("SELECT 1 a;\n");
                questions.flush();
                assertThat(answers.readLine()).isEqualTo("{\"a\":1}");
            }
            assertThat(process.waitFor()).isZero();
        } finally {
            process.destroyForcibly();
        }
    }
}
