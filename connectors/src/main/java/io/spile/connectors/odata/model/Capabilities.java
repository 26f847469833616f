package io.spile.connectors.odata.model;

import java.util.Map;
import java.util.Set;

/**
 * What a request for some entities may and must hold.
 *
 * @param filters by property; one that is not named may be filtered in any way
 */
public record Capabilities(
        boolean isFilterable,
        Map<String, Filtering> filters,
        boolean requiresFilter,
        Set<String> requiredInFilter,
        boolean isSortable,
        Set<String> unsortable,
        boolean isPageable,
        boolean isCountable,
        boolean isSelectable) {
    public enum Filtering {
        ANY,
        NONE,
        SINGLE_VALUE,
        MULTI_VALUE,
        INTERVAL
    }

    public Filtering filtering(String property) {
        return isFilterable ? filters.getOrDefault(property, Filtering.ANY) : Filtering.NONE;
    }
}
