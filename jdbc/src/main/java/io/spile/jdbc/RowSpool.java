package io.spile.jdbc;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.sql.Blob;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Map;
import java.util.Queue;
import javax.sql.rowset.serial.SerialBlob;
import org.jspecify.annotations.Nullable;

/** Rows that wait for their reader in a temporary file, which only its owner can read. All are added before one is taken. */
final class RowSpool implements AutoCloseable {
    /** The stream remembers each object until it is reset, and describes each class again after that. */
    private static final int ROWS_BETWEEN_RESETS = 256;

    /** Counts columns from 1. The texts are those that only DuckDB can spell. */
    record Row(@Nullable Object[] values, @Nullable String[] texts) implements Serializable {}

    /** In the file, in place of the next of {@link #nested}. */
    private enum Placeholder {
        NESTED
    }

    /** DuckDB's lists and structs cannot be written. */
    private final Queue<Object> nested = new ArrayDeque<>();

    private final SeekableByteChannel file;
    private final ObjectOutputStream out;
    private @Nullable ObjectInputStream in;
    private long rows;

    RowSpool() throws SQLException {
        try {
            file = Files.newByteChannel(Files.createTempFile("spile-rows", null), READ, WRITE, DELETE_ON_CLOSE);
            out = new ObjectOutputStream(new BufferedOutputStream(Channels.newOutputStream(file)));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void add(Row row) throws SQLException {
        for (int column = 0; column < row.values().length; column++) {
            Object value = row.values()[column];
            if (value instanceof Blob blob) {
                row.values()[column] = new SerialBlob(blob.getBytes(1, (int) blob.length()));
            } else if (value != null && (value instanceof Map || !(value instanceof Serializable))) {
                nested.add(value);
                row.values()[column] = Placeholder.NESTED;
            }
        }
        try {
            out.writeObject(row);
            if (++rows % ROWS_BETWEEN_RESETS == 0) {
                out.reset();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Nullable
    Row next() throws SQLException {
        if (rows == 0) {
            return null;
        }
        try {
            if (in == null) {
                out.flush();
                in = new ObjectInputStream(new BufferedInputStream(Channels.newInputStream(file.position(0))));
            }
            Row row = (Row) in.readObject();
            Arrays.setAll(
                    row.values(),
                    column -> row.values()[column] == Placeholder.NESTED ? nested.remove() : row.values()[column]);
            rows--;
            return row;
        } catch (IOException | ClassNotFoundException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() throws SQLException {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static SQLException failure(Exception cause) {
        return new SQLException("Cannot keep the rest of a result in the temporary folder: " + cause, cause);
    }
}
