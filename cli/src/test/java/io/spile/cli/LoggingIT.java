package io.spile.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** slf4j picks its provider once for each process. Plain {@code java}, without the launcher's options, is any application. */
class LoggingIT extends ProcessTest {
    private static final String READ = "FROM sap_read_table('SCARR') WHERE CARRID = 'LH';";

    @Override
    Installation install(Path folder) throws IOException {
        return Installation.unpack(folder);
    }

    @Test
    void withNoProviderNothingIsPrintedAndNoSshClassIsLoaded(@TempDir Path folder) throws IOException {
        Path classes = folder.resolve("classes.txt");
        Outcome outcome = application("-Xlog:class+load:file=" + classes, READ + "FROM tunnels()");
        assertThat(outcome.success()).contains("Lufthansa");
        assertThat(classes)
                .content()
                .contains("io.spile.sql.tunnel.Tunnels")
                .doesNotContain("org.apache.sshd", "org.bouncycastle");
    }

    @Test
    void anApplicationsProviderAndTheTraceBothGetTheLines() throws IOException {
        Outcome outcome = application(
                "-Dslf4j.provider=" + PrintingProvider.class.getName(), "SET erpl_trace_enabled = true;" + READ);
        assertThat(outcome.err().lines().filter(line -> line.contains("CARRID = 'LH'")))
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("application: "),
                        line -> assertThat(line).contains(" INFO "));
    }

    @Test
    void theCommandLineTracesToStandardError() throws IOException {
        Outcome outcome =
                spile.run(Map.of(), "--demo", "--format", "csv", "-c", "SET erpl_trace_enabled = true;" + READ);
        assertThat(outcome.out().lines()).hasSize(2);
        assertThat(outcome.err().lines()).singleElement().asString().endsWith("of SCARR where CARRID = 'LH'");
    }

    private Outcome application(String option, String sql) throws IOException {
        Path tests = Path.of(System.getProperty("spile.archive")).resolveSibling("test-classes");
        return Installation.finish(spile.command(Map.of())
                .command(
                        Path.of(System.getProperty("java.home"), "bin/java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-XX:TieredStopAtLevel=1",
                        option,
                        "-cp",
                        spile.folder() + "/lib/native/*:" + spile.folder() + "/lib/*:" + tests,
                        Main.class.getName(),
                        "--demo",
                        "-c",
                        sql));
    }
}
