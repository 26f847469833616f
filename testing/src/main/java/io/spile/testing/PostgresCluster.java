package io.spile.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A PostgreSQL of Debian's package, on loopback and in a temporary folder. */
public final class PostgresCluster implements AutoCloseable {
    public static final String USER = "spile";
    public static final String PASSWORD = "p@ss:w/rd-of-the-tests";

    static final String NOT_INSTALLED = "PostgreSQL's server is not installed; .ci/run does that";

    private static final Path VERSIONS = Path.of("/usr/lib/postgresql");
    /** PostgreSQL refuses to run as root. */
    private static final boolean IS_ROOT = "root".equals(System.getProperty("user.name"));

    private final Path programs;
    private final Path folder;
    private final int port;

    /** A test calls {@link Prerequisites#postgres()}, which skips it where there is no server to start. */
    public PostgresCluster() throws IOException {
        programs = programs().orElseThrow(() -> new IOException(NOT_INSTALLED));
        folder = Files.createTempDirectory("spile-postgres");
        Path password = Files.writeString(folder.resolve("password"), PASSWORD);
        if (IS_ROOT) {
            var owner = folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres");
            Files.setOwner(folder, owner);
            Files.setOwner(password, owner);
        }
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        run(
                "initdb",
                "-D",
                "data",
                "-U",
                USER,
                "--pwfile=password",
                "-A",
                "md5",
                "-E",
                "UTF8",
                "--no-locale",
                "--no-sync");
        run(
                "pg_ctl",
                "start",
                "-w",
                "-D",
                "data",
                "-l",
                "log",
                "-o",
                "-h 127.0.0.1 -p " + port + " -c unix_socket_directories= -c fsync=off -c jit=off");
    }

    public int port() {
        return port;
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:postgresql://127.0.0.1:" + port + "/postgres", USER, PASSWORD);
    }

    @Override
    public void close() throws IOException {
        run("pg_ctl", "stop", "-w", "-D", "data", "-m", "immediate");
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    static Optional<Path> programs() throws IOException {
        try (Stream<Path> versions = Files.isDirectory(VERSIONS) ? Files.list(VERSIONS) : Stream.empty()) {
            return versions.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.exists(bin.resolve("initdb")))
                    .max(Comparator.naturalOrder());
        }
    }

    private void run(String program, String... arguments) throws IOException {
        List<String> command =
                new ArrayList<>(IS_ROOT ? List.of("/usr/sbin/runuser", "-u", "postgres", "--") : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(program + " failed: " + output);
        }
    }
}
