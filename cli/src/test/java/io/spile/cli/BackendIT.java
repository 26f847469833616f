package io.spile.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spile.testing.SdkDouble;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The choice holds for a whole process, so each test needs its own. The SDK is the C double. */
class BackendIT extends ProcessTest {
    private static final String PING_WITH_SNC = """
            CREATE SECRET (TYPE sap_rfc, ASHOST '127.0.0.1', SYSNR '00', CLIENT '001', SNC_PARTNERNAME 'p:CN=DBL');
            PRAGMA sap_rfc_ping;
            SELECT sap_rfc_backend() b, sap_rfc_connections_opened() o, sap_rfc_live_connections() l;""";
    private static final String ANSWERED_BY_THE_SDK = "msg\nPONG\nb,o,l\nnwrfc,1,0\n";

    private Path library;

    @Override
    Installation install(Path folder) throws IOException {
        return Installation.unpack(folder);
    }

    @BeforeAll
    void compile(@TempDir Path folder) throws Exception {
        library = SdkDouble.build(folder);
    }

    @Test
    void theSettingsChooseTheSdkUntilTheFirstCall() throws Exception {
        Outcome outcome = run(
                Map.of(),
                "SET erpl_rfc_backend = 'NWRFC'; SET erpl_rfc_backend_path = '" + library + "';" + PING_WITH_SNC
                        + "SET erpl_rfc_backend = 'nwrfc'; SET erpl_rfc_backend = 'proto'");

        assertThat(outcome.out()).isEqualTo(ANSWERED_BY_THE_SDK);
        assertThat(outcome.failure()).contains("has been 'nwrfc'", "new process");
    }

    @Test
    void theVariablesOverrideTheSettings() throws Exception {
        Outcome outcome = run(
                Map.of(
                        "ERPL_RFC_BACKEND",
                        "nwrfc",
                        "ERPL_RFC_BACKEND_PATH",
                        library.getParent().toString()),
                PING_WITH_SNC + "SET erpl_rfc_backend = 'proto'");

        assertThat(outcome.out()).isEqualTo(ANSWERED_BY_THE_SDK);
        assertThat(outcome.failure()).contains("ERPL_RFC_BACKEND overrides");
    }

    @Test
    void theLibraryIsFoundBesideTheJars() throws Exception {
        Path copy = Files.copy(library, spile.folder().resolve("lib").resolve(library.getFileName()));
        try {
            assertThat(run(Map.of("ERPL_RFC_BACKEND", "nwrfc"), PING_WITH_SNC).success())
                    .isEqualTo(ANSWERED_BY_THE_SDK);
        } finally {
            Files.delete(copy);
        }
    }

    @Test
    void nothingFallsBack() throws Exception {
        String missing = "SET erpl_rfc_backend = 'nwrfc'; SET erpl_rfc_backend_path = 'nowhere'; PRAGMA sap_rfc_ping";

        assertThat(spile.run(Map.of(), "--demo", "-c", missing).failure()).contains("nowhere", "erpl_rfc_backend_path");
        assertThat(run(Map.of("ERPL_RFC_BACKEND", "jco"), "SELECT sap_rfc_backend()")
                        .failure())
                .contains("ERPL_RFC_BACKEND", "'jco'");
    }

    @Test
    void theDefaultIsSpilesOwn() {
        assertThat(Outcome.printed("csv", "SELECT sap_rfc_backend() b")).isEqualTo("b\nproto\n");
    }

    private Outcome run(Map<String, String> variables, String sql) throws IOException {
        return spile.run(variables, "--format", "csv", "-c", sql);
    }
}
