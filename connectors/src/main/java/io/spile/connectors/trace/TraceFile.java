package io.spile.connectors.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.spile.rfc.trace.Trace;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/**
 * The file {@code NAME.log}, with {@code NAME.1.log} and so on as its past. It is opened for each line, so nothing is
 * lost in a crash, and connections and processes can share it.
 *
 * @param maxBytes of one file; 0 for no limit
 * @param maxFiles the current one included; 0 to stop when the file is full, and delete nothing
 */
public record TraceFile(Path folder, String name, long maxBytes, long maxFiles) implements Trace.Sink {
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rw-------");
    private static final String LINE_END = "\n";

    public TraceFile {
        folder = folder.toAbsolutePath().normalize();
    }

    @Override
    public void write(String line) throws IOException {
        byte[] bytes = fitted(line);
        Path file = file(0);
        boolean full = maxBytes > 0 && Files.exists(file) && Files.size(file) + bytes.length > maxBytes;
        if (full && maxFiles == 0) {
            throw new IOException(
                    file + " has reached erpl_trace_max_file_size. Raise that, or SET erpl_trace_rotation = true");
        }
        // A cancelled call is worth a line too, but a channel refuses a thread that has been interrupted.
        boolean interrupted = Thread.interrupted();
        try {
            if (full) {
                rotate();
            }
            append(file, bytes);
        } catch (IOException e) {
            throw new IOException("Cannot write " + file + ": " + e, e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void append(Path file, byte[] bytes) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        boolean posix = folder.getFileSystem().supportedFileAttributeViews().contains("posix");
        FileAttribute<?>[] attributes = posix
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(OWNER_ONLY)}
                : new FileAttribute<?>[0];
        try (SeekableByteChannel channel =
                Files.newByteChannel(file, Set.of(CREATE, APPEND, NOFOLLOW_LINKS), attributes)) {
            if (posix) {
                // For a file that was there before. It fails if that belongs to somebody else.
                Files.setPosixFilePermissions(file, OWNER_ONLY);
            }
            Channels.newOutputStream(channel).write(bytes);
        }
    }

    private void rotate() throws IOException {
        int count = 0;
        while (Files.exists(file(count))) {
            count++;
        }
        for (int age = count - 1; age >= 0; age--) {
            if (age + 1 < maxFiles) {
                Files.move(file(age), file(age + 1), REPLACE_EXISTING);
            } else {
                Files.deleteIfExists(file(age));
            }
        }
    }

    /** A line that no file could hold is cut. */
    private byte[] fitted(String line) {
        byte[] bytes = (line + LINE_END).getBytes(UTF_8);
        if (maxBytes == 0 || bytes.length <= maxBytes) {
            return bytes;
        }
        int end = (int) maxBytes - LINE_END.length();
        while (isContinuation(bytes[end])) {
            end--;
        }
        return (new String(bytes, 0, end, UTF_8) + LINE_END).getBytes(UTF_8);
    }

    private static boolean isContinuation(byte utf8) {
        return (utf8 & 0xC0) == 0x80;
    }

    private Path file(int age) {
        return folder.resolve(name + (age == 0 ? "" : "." + age) + ".log");
    }
}
