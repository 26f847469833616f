package io.spile.connectors.odp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spile.spi.scan.SourceException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The right to read one subscription, among this user's processes on this machine. SAP cannot tell the open request of
 * a killed reader from that of a living one, but the operating system drops the lock of a process that dies.
 */
final class ReaderLock implements AutoCloseable {
    private static final Path FILE = Path.of(
            System.getProperty("java.io.tmpdir"),
            "spile-odp-" + System.getProperty("user.name").replaceAll("\\W", "_") + ".lock");

    /** Never closed: closing any channel to a file drops all locks that the process has on it. */
    private static @Nullable FileChannel channel;

    private final FileLock lock;

    private ReaderLock(FileLock lock) {
        this.lock = lock;
    }

    /** Each subscription locks a byte of its own in one empty file. */
    static Optional<ReaderLock> tryAcquire(OdpSystem odp, Subscriber subscriber) {
        String key = String.join("\n", odp.rfc().name(), odp.subscriberType(), subscriber.toString());
        long position = UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).getMostSignificantBits() >>> 2;
        try {
            return Optional.ofNullable(channel().tryLock(position, 1, false)).map(ReaderLock::new);
        } catch (OverlappingFileLockException heldInThisProcess) {
            return Optional.empty();
        } catch (IOException e) {
            throw new SourceException(
                    "Cannot lock " + FILE + ", which keeps a second reader off a subscription: " + e
                            + ". Set java.io.tmpdir to a folder that you can write",
                    e);
        }
    }

    @Override
    public void close() {
        try {
            lock.release();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot unlock " + FILE, e);
        }
    }

    private static synchronized FileChannel channel() throws IOException {
        if (channel == null) {
            channel = FileChannel.open(
                    FILE, StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
        }
        return channel;
    }
}
