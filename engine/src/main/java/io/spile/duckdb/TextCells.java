package io.spile.duckdb;

import static io.spile.duckdb.Library.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;

/** The values of a {@link ResultVector} as bytes, in DuckDB's memory. Ask only for a row that is not NULL. */
public final class TextCells {
    private final long cells;

    TextCells(long cells) {
        this.cells = cells;
    }

    public int length(int row) {
        return MEMORY.get(JAVA_INT, cell(row));
    }

    /** Copies {@link #length} bytes. */
    public void copy(int row, byte[] target, int offset) {
        MemorySegment.copy(MEMORY, JAVA_BYTE, StringCells.start(cell(row)), target, offset, length(row));
    }

    public byte[] bytes(int row) {
        return StringCells.read(cell(row));
    }

    public String string(int row) {
        return new String(bytes(row), UTF_8);
    }

    private long cell(int row) {
        return cells + (long) row * StringCells.CELL_BYTES;
    }
}
