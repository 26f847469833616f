package io.spile.spi.scan;

import java.util.List;

/**
 * What a scan would ask of its source, for people to read.
 *
 * @param object what is read, and where
 * @param conditions in the source's own language, one for each batch of a long list. None if all rows are read
 */
public record ScanPlan(String object, List<String> conditions) {
    public ScanPlan {
        conditions = List.copyOf(conditions);
    }
}
