package io.spile.connectors.table;

import io.spile.spi.scan.SourceException;
import java.io.Serializable;

/**
 * How rows travel. None of this changes which rows there are.
 *
 * @param pushdown whether SAP is told of the engine's predicate
 * @param fetchSize the cells that a call brings; 0 means that their number is no limit
 * @param threads the calls that run at once; 0 means one for each partition
 * @param partitions the key ranges that are read side by side; with 0 or 1 the rows keep their order
 * @param windowRows the rows in such a range; 0 means a page
 */
public record Transport(boolean pushdown, long fetchSize, long threads, long partitions, long windowRows)
        implements Serializable {
    public static final long DEFAULT_FETCH_SIZE = 1_310_720;
    public static final Transport DEFAULT = new Transport(true, DEFAULT_FETCH_SIZE, 0, 0, 0);
    /** Each call takes one of the few dialog work processes that SAP's users need too. */
    public static final int MAX_CONNECTIONS = 16;

    public Transport {
        if (fetchSize < 0 || threads < 0 || partitions < 0 || windowRows < 0) {
            throw new SourceException("fetch_size, threads and partitions cannot be negative");
        }
    }

    int connections() {
        return Math.clamp(threads == 0 ? partitions : threads, 1, MAX_CONNECTIONS);
    }

    int parallelRanges() {
        return Math.clamp(partitions, 1, connections());
    }
}
