package io.spile.connectors.odata.http;

import java.io.IOException;
import java.io.InputStream;

/** A body after decompression. It bounds what a parser can come to hold, since a megabyte of gzip may be a gigabyte. */
public final class LimitedStream extends InputStream {
    private static final int MAX_MEBIBYTES = 128;

    private final InputStream in;
    private long position;
    private long pieceStart;

    LimitedStream(InputStream in) {
        this.in = in;
    }

    /** The bytes read so far. */
    public long position() {
        return position;
    }

    /** What was read is no longer held, so the limit counts from here. */
    public void startPiece() {
        pieceStart = position;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int count = in.read(target, offset, length);
        position += Math.max(count, 0);
        if (position - pieceStart > MAX_MEBIBYTES << 20) {
            throw new IOException("it holds a document or a row of more than " + MAX_MEBIBYTES + " MiB");
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
