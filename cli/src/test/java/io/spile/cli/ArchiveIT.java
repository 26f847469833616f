package io.spile.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spile.demo.DemoOptions;
import io.spile.demo.DemoSystem;
import io.spile.testing.Prerequisites;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What else the archive is good for, beside its launcher. */
class ArchiveIT extends ProcessTest {
    @Override
    Installation install(Path folder) throws IOException {
        return Installation.unpack(folder);
    }

    @Test
    void theNoticesNameEveryLibrary() throws Exception {
        List<String> named = Pattern.compile("`([\\w*-]+)`")
                .matcher(Files.readString(spile.folder().resolve("THIRD-PARTY.md")))
                .results()
                .map(name -> name.group(1).replace("*", ".*") + "-[0-9].*")
                .toList();

        assertThat(jars("(?!spile-).*"))
                .isNotEmpty()
                .allSatisfy(jar -> assertThat(named)
                        .as("THIRD-PARTY.md names %s", jar.getFileName())
                        .anyMatch(jar.getFileName().toString()::matches));
    }

    @Test
    void theRfcExampleRunsOnTwoOfItsJars(@TempDir Path folder) throws Exception {
        Path examples = Prerequisites.projectRoot().resolve("rfc/examples");
        try (DemoSystem demo = DemoSystem.start(DemoOptions.defaults())) {
            Files.writeString(
                    folder.resolve("sapnwrfc.ini"),
                    Files.readString(examples.resolve("sapnwrfc.ini")) + "GWSERV=" + demo.port() + "\n");
            ProcessBuilder java = spile.command(Map.of())
                    .directory(folder.toFile())
                    .command(
                            Path.of(System.getProperty("java.home"), "bin/java").toString(),
                            "--source",
                            "21",
                            "-cp",
                            jars("(spile-rfc|slf4j-api)-.*").stream()
                                    .map(Path::toString)
                                    .collect(Collectors.joining(File.pathSeparator)),
                            examples.resolve("Flights.java").toString(),
                            "DEMO",
                            "LH");
            java.environment().remove("RFC_INI");

            assertThat(Installation.finish(java).success().lines())
                    .hasSize(5)
                    .allMatch(line -> line.matches("Lufthansa on 2026\\d{4} to .+: \\d+\\.\\d+ [A-Z]{3}"));
        }
    }

    private List<Path> jars(String name) throws IOException {
        try (Stream<Path> files = Files.walk(spile.folder().resolve("lib"))) {
            return files.filter(file -> file.getFileName().toString().matches(name + "\\.jar"))
                    .toList();
        }
    }
}
