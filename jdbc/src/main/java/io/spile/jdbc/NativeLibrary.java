package io.spile.jdbc;

import java.io.File;
import java.sql.SQLException;
import java.time.Duration;

/** Loads DuckDB's library, and makes up for what its driver leaves undone. */
public final class NativeLibrary {
    /** Another process may have unpacked a younger copy, and not loaded it yet. */
    private static final Duration SETTLED = Duration.ofMinutes(1);

    static {
        if (System.getProperty("os.name", "").startsWith("Windows")) {
            deleteOldCopies(new File(System.getProperty("java.io.tmpdir")));
        }
    }

    private NativeLibrary() {}

    public static void load() throws SQLException {
        try {
            Class.forName("org.duckdb.DuckDBNative");
        } catch (ClassNotFoundException | LinkageError failure) {
            Throwable cause = failure;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new SQLException(
                    "Cannot load DuckDB's library for " + System.getProperty("os.name") + " on "
                            + System.getProperty("os.arch")
                            + ". There is one for Linux on amd64 and arm64, macOS on arm64 and Windows on amd64. The cause: "
                            + cause.getMessage(),
                    "08001",
                    failure);
        }
    }

    /** Windows deletes no library that is loaded: so each process leaves its copy, and one in use is safe here. */
    static void deleteOldCopies(File folder) {
        long before = System.currentTimeMillis() - SETTLED.toMillis();
        File[] copies = folder.listFiles(
                file -> file.getName().matches("libduckdb_java\\d+\\.so") && file.lastModified() < before);
        if (copies != null) {
            for (File copy : copies) {
                boolean unused = copy.delete();
            }
        }
    }
}
