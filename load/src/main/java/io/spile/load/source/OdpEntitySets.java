package io.spile.load.source;

import io.spile.connectors.odata.Address;
import io.spile.connectors.odata.HttpSecrets;
import io.spile.connectors.odata.ODataConnector;
import io.spile.load.config.Tree;
import io.spile.load.resource.OdpOverOData;
import io.spile.spi.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** {@code type = "odp_odata"}: ODP over OData. */
final class OdpEntitySets {
    static final List<String> KEYS = List.of("entity_set_urls", "primary_keys", "full_refresh");

    private OdpEntitySets() {}

    static List<DeclaredResource> declare(Sources sources, Tree source) {
        Items sets = new Items(source, "entity_set_urls");
        boolean isFullRefresh = source.get("full_refresh").flag();
        List<DeclaredResource> resources = new ArrayList<>();
        for (Tree item : sets.all()) {
            Tree key = sets.of(item, "primary_keys");
            key.names();
            Request request = item.checked(() -> sources.credentials()
                    .request("odp_odata", HttpSecrets.TYPES, Map.of(ODataConnector.URL.name(), item.name())));
            Address address = item.checked(() -> Address.of(request, request.get(ODataConnector.URL)));
            resources.add(new DeclaredResource(
                    address.name().toLowerCase(Locale.ROOT),
                    () -> new OdpOverOData(
                            address.resource(), address.origin(), ODataConnector.typing(request), key, isFullRefresh)));
        }
        return resources;
    }
}
