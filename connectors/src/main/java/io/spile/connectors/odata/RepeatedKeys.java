package io.spile.connectors.odata;

import io.spile.spi.scan.Batch;
import io.spile.spi.scan.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Notices an entity that comes on two pages. A next link is mostly an offset, so that happens when a service has no
 * stable order, where other rows are lost for it and the count still agrees, and when a row is inserted meanwhile.
 *
 * <p>To keep memory small it remembers the first keys, which a changing order brings back, and the last of each batch,
 * which an insertion does. Many CDS views declare a key that is not unique. That shows within a page, so the verdict
 * has to wait for the last one.
 */
final class RepeatedKeys {
    private static final int FIRST_KEYS = 20_000;

    private final List<Integer> key;
    private final Map<Long, Integer> pageByHash = new HashMap<>();
    private int page;
    private boolean repeatsWithinPage;
    private boolean repeatsAcrossPages;

    /** @param key the positions of its fields in a batch */
    RepeatedKeys(List<Integer> key) {
        this.key = key;
    }

    void turnPage() {
        page++;
    }

    void note(Batch batch) {
        long[] hashes = new long[batch.rowCount()];
        key.forEach(field -> mixIn(batch.vectors().get(field), hashes));
        for (int row = 0; row < hashes.length && !repeatsWithinPage; row++) {
            boolean isKept = pageByHash.size() < FIRST_KEYS || row == hashes.length - 1;
            Integer earlier = isKept ? pageByHash.put(hashes[row], page) : pageByHash.get(hashes[row]);
            repeatsWithinPage = (earlier != null && earlier == page) || (row > 0 && hashes[row] == hashes[row - 1]);
            repeatsAcrossPages |= earlier != null;
        }
    }

    boolean pagesOverlap() {
        return repeatsAcrossPages && !repeatsWithinPage;
    }

    private static void mixIn(Vector vector, long[] hashes) {
        for (int row = 0; row < hashes.length; row++) {
            long hash = mix(hashes[row], vector.nulls().get(row) ? 1 : 2);
            hashes[row] = switch (vector) {
                case Vector.Ints ints -> mix(hash, ints.values()[row]);
                case Vector.Longs longs -> mix(hash, longs.values()[row]);
                case Vector.Doubles doubles -> mix(hash, Double.doubleToLongBits(doubles.values()[row]));
                case Vector.Int128s wide -> mix(mix(hash, wide.words()[2 * row]), wide.words()[2 * row + 1]);
                case Vector.Bytes text -> {
                    for (int i = text.offsets()[row]; i < text.offsets()[row + 1]; i++) {
                        hash = mix(hash, text.bytes()[i]);
                    }
                    yield hash;
                }
                // OData allows neither in a key.
                case Vector.Lists lists -> hash;
                case Vector.Structs structs -> hash;
            };
        }
    }

    private static long mix(long hash, long value) {
        long product = (hash ^ value) * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> 29);
    }
}
