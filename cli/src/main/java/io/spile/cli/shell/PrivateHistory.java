package io.spile.cli.shell;

import io.spile.sql.script.Redaction;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Objects;
import org.jline.reader.impl.history.DefaultHistory;

/** A history that leaves out any entry that may hold a credential, in a file that only its owner can read. */
final class PrivateHistory extends DefaultHistory {
    /** Without POSIX permissions, as on Windows, the file has those of the user's profile. */
    static void prepare(Path file) throws IOException {
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        if (!file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createDirectories(folder);
            return;
        }
        Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        var ownerOnly = PosixFilePermissions.fromString("rw-------");
        try {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(ownerOnly));
        } catch (FileAlreadyExistsException e) {
            // A link to /dev/null is how users turn history off, and must be left as it is.
            if (Files.isRegularFile(file)) {
                Files.setPosixFilePermissions(file, ownerOnly);
            }
        }
    }

    @Override
    public void add(Instant time, String line) {
        if (!Redaction.mayBeIn(line)) {
            super.add(time, line);
        }
    }
}
