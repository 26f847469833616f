package io.spile.cli;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** For tests that start the packed archive. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ProcessTest {
    Installation spile;

    @BeforeAll
    void unpack(@TempDir Path folder) throws IOException {
        // Naming a test with -Dtest also runs it in the phase before the archive is packed.
        assumeTrue(System.getProperty("spile.archive") != null, "mvn verify runs this once the archive is packed");
        spile = install(folder);
    }

    Installation install(Path folder) throws IOException {
        return Installation.linked(folder);
    }

    static String createSecret(Map<String, String> logon) {
        return logon.entrySet().stream()
                .map(field -> field.getKey() + " '" + field.getValue() + "'")
                .collect(Collectors.joining(", ", "CREATE SECRET (TYPE sap_rfc, ", ");"));
    }
}
