package io.spile.connectors.odata.delta;

import io.spile.connectors.odata.ODataOptions;
import io.spile.connectors.odata.ODataResource;
import io.spile.connectors.odata.ODataSource;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.Rows;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** A token as {@code DeltaLinksOf…} lists it. Paged JSON and repeated full loads may tell theirs nowhere else. */
record DeltaLink(String token, String createdAt, boolean isInitialLoad) {
    /** The oldest first, which the service cannot see to. None if it has no such list. */
    static List<DeltaLink> listedFor(DeltaSet set) {
        String name = "DeltaLinksOf" + set.resource().set().name();
        if (set.service().metadata().set(name).isEmpty()) {
            return List.of();
        }
        ODataSource list = new ODataSource(ODataResource.of(set.service(), name), ODataOptions.DEFAULT);
        List<String> columns = list.columns().stream().map(Column::name).toList();
        int token = columns.indexOf("DeltaToken");
        int created = columns.indexOf("CreatedAt");
        int isInitial = columns.indexOf("IsInitialLoad");
        if (token < 0 || created < 0 || isInitial < 0) {
            return List.of();
        }
        return Rows.of(list).stream()
                .map(row -> new DeltaLink(
                        String.valueOf(row.get(token)),
                        Objects.toString(row.get(created), ""),
                        Objects.equals(row.get(isInitial), true)))
                .sorted(Comparator.comparing(DeltaLink::createdAt).thenComparing(DeltaLink::token))
                .toList();
    }
}
