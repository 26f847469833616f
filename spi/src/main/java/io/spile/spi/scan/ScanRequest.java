package io.spile.spi.scan;

import java.io.Serializable;
import java.util.List;

/**
 * What an engine wants of a source.
 *
 * @param projection positions in {@link Source#columns()}, in the order of the batches' vectors
 * @param predicate rows for which this is not true may be left out
 */
public record ScanRequest(List<Integer> projection, Predicate predicate) implements Serializable {
    public ScanRequest {
        projection = List.copyOf(projection);
    }
}
