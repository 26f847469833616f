package io.spile.demo.database;

import static io.spile.demo.database.BlockIndex.BLOCK_ROWS;

import io.spile.demo.dictionary.TableDefinition;
import java.sql.SQLException;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;

/** Runs one selection, a few blocks at a time, so that it costs what it reads and not what the table holds. */
final class BlockScan {
    /** Bounds the memory of one query, and the time until a cancellation is noticed. */
    private static final int MAX_WINDOW_BLOCKS = 64;

    private final DuckDBConnection connection;
    private final TableDefinition table;
    private final BlockIndex index;
    private final Selection selection;
    private final ChunkDecoder decoder;
    private final long shuffle;
    private long rowsRead;

    /** @param shuffle decides whatever order the selection leaves open */
    BlockScan(
            DuckDBConnection connection,
            TableDefinition table,
            BlockIndex index,
            Selection selection,
            CellSink sink,
            long shuffle) {
        this.connection = connection;
        this.table = table;
        this.index = index;
        this.selection = selection;
        this.decoder = new ChunkDecoder(selection.fields(), sink);
        this.shuffle = shuffle;
    }

    /** Gives the number of rows read, skipped ones included. */
    long run() throws SQLException {
        int start = selection.sorted() ? 0 : Math.floorMod(shuffle, index.blocks());
        scan(start, index.blocks());
        scan(0, start);
        return rowsRead;
    }

    private void scan(int from, int to) throws SQLException {
        int next = from;
        // Each further window is wider, because the condition has turned out to reject rows.
        for (int spareBlocks = 2; rowsRead < selection.limit(); spareBlocks = cappedWindow(2L * spareBlocks)) {
            OptionalInt first = index.first(selection.condition(), next, to);
            if (first.isEmpty()) {
                return;
            }
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("the read of " + table.name() + " was cancelled");
            }
            int window = cappedWindow((selection.limit() - rowsRead) / BLOCK_ROWS + spareBlocks);
            next = Math.min(to, first.getAsInt() + window);
            read(
                    first.getAsInt(),
                    index.last(selection.condition(), first.getAsInt(), next).orElse(first.getAsInt()) + 1);
        }
    }

    private static int cappedWindow(long blocks) {
        return (int) Math.min(blocks, MAX_WINDOW_BLOCKS);
    }

    private void read(int from, int to) throws SQLException {
        long wanted = selection.limit() - rowsRead;
        String query = "SELECT %s FROM %s WHERE %s BETWEEN %s AND %s AND %s%s LIMIT %s"
                .formatted(
                        decoder.selectList(),
                        Sql.name(table.name()),
                        StoredTable.BLOCK,
                        from,
                        to - 1,
                        Sql.of(index.within(selection.condition(), from, to)),
                        order(from, to),
                        Math.min(wanted, Integer.MAX_VALUE));
        try (DuckDBPreparedStatement statement = connection.prepare(query);
                DuckDBChunkedResult result = statement.query()) {
            while (result.nextChunk()) {
                long rows = result.chunk().rowCount();
                if (rowsRead + rows > selection.skip()) {
                    decoder.decode(result.chunk(), Math.max(0, selection.skip() - rowsRead));
                }
                rowsRead += rows;
            }
        }
    }

    private String order(int from, int to) {
        String shuffled = "hash(xor(rowid, " + shuffle + "))";
        if (!selection.sorted()) {
            return " ORDER BY " + shuffled;
        }
        String byKey = " ORDER BY " + Sql.names(table.keyFields());
        if (!table.kind().hasUniqueKey()) {
            return byKey + ", " + shuffled;
        }
        return index.isInKeyOrder(from, to) ? "" : byKey;
    }
}
