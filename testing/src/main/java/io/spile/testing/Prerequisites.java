package io.spile.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.opentest4j.TestAbortedException;

/** Things outside the repository that a test needs. Without them it is skipped, but in CI it fails. */
public final class Prerequisites {
    private Prerequisites() {}

    public static Path projectRoot() {
        return Path.of(Objects.requireNonNull(System.getProperty("spile.root"), "run the tests through Maven"));
    }

    /** A recording or other file of somebody else's, from the folder {@code shared} beside the checkout. */
    public static Path shared(String path) {
        Path file = projectRoot().resolveSibling("shared").resolve(path);
        require(Files.exists(file), file + " is missing");
        return file;
    }

    /** The Python in which {@code ./check} installed the independent clients. */
    public static Path peerPython() {
        Path python = projectRoot().resolve("target/peers/bin/python");
        require(
                Files.isExecutable(python),
                "the peers are not installed; ./check does that where it finds Python 3.12");
        return python;
    }

    /** Starts a server, which the caller closes. */
    public static PostgresCluster postgres() throws IOException {
        require(PostgresCluster.programs().isPresent(), PostgresCluster.NOT_INSTALLED);
        return new PostgresCluster();
    }

    public static void require(boolean present, String whatIsMissing) {
        if (present) {
            return;
        }
        if ("true".equals(System.getenv("CI"))) {
            throw new AssertionError(whatIsMissing);
        }
        System.err.println("SKIPPED: " + whatIsMissing);
        throw new TestAbortedException(whatIsMissing);
    }
}
