package io.spile.connectors.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceFileTest {
    @TempDir
    Path folder;

    @Test
    void keepsTheNewestLinesInSoManyFiles() throws IOException {
        TraceFile file = new TraceFile(folder, "t", 7, 3);
        for (int line = 10; line < 19; line++) {
            file.write(String.valueOf(line));
        }
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("t.log", "t.1.log", "t.2.log");
        assertThat(folder.resolve("t.2.log")).hasContent("14\n15\n");
        assertThat(folder.resolve("t.1.log")).hasContent("16\n17\n");
        assertThat(folder.resolve("t.log")).hasContent("18\n");

        new TraceFile(folder, "t", 6, 1).write("äöüß");
        assertThat(folder.toFile().list()).containsExactly("t.log");
        assertThat(Files.readString(folder.resolve("t.log"))).isEqualTo("äö\n");
    }

    @Test
    void stopsWhenFullIfItMayNotRotate() throws IOException {
        TraceFile file = new TraceFile(folder, "t", 5, 0);
        file.write("one");
        assertThatThrownBy(() -> file.write("two")).hasMessageContaining("erpl_trace_rotation");
        assertThat(folder.resolve("t.log")).hasContent("one\n");
    }

    @Test
    void closesAnOlderFileToOthersAndFollowsNoLink() throws IOException {
        Path old = Files.writeString(folder.resolve("t.log"), "old\n");
        Files.setPosixFilePermissions(old, PosixFilePermissions.fromString("rw-rw-rw-"));
        new TraceFile(folder, "t", 0, 0).write("new");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(old)))
                .isEqualTo("rw-------");

        Files.createSymbolicLink(folder.resolve("link.log"), old);
        assertThatThrownBy(() -> new TraceFile(folder, "link", 0, 0).write("astray"))
                .hasMessageContaining("Cannot write");
        assertThat(old).hasContent("old\nnew\n");
    }

    @Test
    void writesForACancelledThreadWhichStaysCancelled() throws IOException {
        Thread.currentThread().interrupt();
        new TraceFile(folder, "t", 0, 0).write("cancelled");
        assertThat(Thread.interrupted()).isTrue();
        assertThat(folder.resolve("t.log")).hasContent("cancelled\n");
    }
}
