package io.spile.gateway;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** Where bodies and answers wait for a slow client. */
final class SpoolFiles {
    private SpoolFiles() {}

    /** Only its owner may read it, and on Unix it has no name from the moment that it is open. */
    static FileChannel create() throws IOException {
        return FileChannel.open(
                Files.createTempFile("spile-gateway", ".json"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }
}
