package io.spile.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NativeLibraryTest {
    @Test
    void onlyOldCopiesAreDeleted(@TempDir Path folder) throws Exception {
        for (String name : List.of("libduckdb_java1.so", "other.so")) {
            Files.setLastModifiedTime(Files.createFile(folder.resolve(name)), FileTime.fromMillis(1000));
        }
        Files.createFile(folder.resolve("libduckdb_java2.so"));
        NativeLibrary.deleteOldCopies(folder.toFile());
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("libduckdb_java2.so", "other.so");
    }
}
