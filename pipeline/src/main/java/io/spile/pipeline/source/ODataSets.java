package io.spile.pipeline.source;

import io.spile.pipeline.config.Tree;
import io.spile.pipeline.resource.FieldFormat;
import io.spile.pipeline.resource.OdpOverOData;
import io.spile.pipeline.resource.Origin;
import io.spile.pipeline.resource.Scanned;
import io.spile.pipeline.resource.Selection;
import io.spile.pipeline.system.Credentials;
import io.spile.sources.odata.ODataOptions;
import io.spile.sources.odata.ODataSource;
import io.spile.sources.odata.Resource;
import io.spile.sources.odata.Typing;
import io.spile.sources.odata.http.Url;
import io.spile.sources.scan.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code type = "odata"} and {@code "odp_odata"}: entity sets. */
final class ODataSets {
    static final List<String> KEYS = List.of(
            "entity_sets", "cursor_columns", "primary_keys", "top", "expand", "max_page_size", "write_disposition");
    static final List<String> DELTA_KEYS = List.of("entity_set_urls", "primary_keys", "full_refresh");

    private ODataSets() {}

    static List<Declared> declare(Sources sources, Tree source) {
        Items sets = new Items(source, "entity_sets");
        ODataOptions options = new ODataOptions(
                source.get("top").number(1, Long.MAX_VALUE),
                Optional.empty(),
                source.get("expand").optional().map(names -> String.join(",", names.names())),
                source.get("max_page_size").number(1, Integer.MAX_VALUE),
                true,
                typing(sources));
        List<Declared> resources = new ArrayList<>();
        for (Tree item : sets.all()) {
            Credentials.Http http = reach(sources, "erpl_odata", item);
            boolean isWindow = Stream.of("$top", "$skip")
                    .anyMatch(option -> http.url().option(option).isPresent());
            Selection selection = sets.selection(
                    item,
                    source.get("top"),
                    isWindow || http.url().option("$filter").isPresent());
            if (isWindow && selection.cursor().isPresent()) {
                throw item.mistake(
                        "$top and $skip cannot go with a cursor, which would pass over the rows that they leave out");
            }
            resources.add(new Declared(name(http.url()), () -> {
                Resource resource = http.open();
                ODataSource set = new ODataSource(resource, options);
                List<Column> typed = new ODataSource(resource, options.withTyping(Typing.DEFAULT)).columns();
                boolean hasKey =
                        set.columns().stream().map(Column::name).toList().containsAll(set.key());
                return new Scanned(
                        origin(http),
                        set,
                        new Scanned.Facts(
                                hasKey ? set.key() : List.of(),
                                false,
                                typed,
                                FieldFormat.ofProperties(resource.type().properties())),
                        selection);
            }));
        }
        return resources;
    }

    static List<Declared> declareDeltas(Sources sources, Tree source) {
        Items sets = new Items(source, "entity_set_urls");
        boolean isFullRefresh = source.get("full_refresh").flag();
        List<Declared> resources = new ArrayList<>();
        for (Tree item : sets.all()) {
            Tree key = sets.of(item, "primary_keys");
            key.names();
            Credentials.Http http = reach(sources, "erpl_odp_odata", item);
            resources.add(new Declared(
                    name(http.url()),
                    () -> new OdpOverOData(http.open(), origin(http), typing(sources), key, isFullRefresh)));
        }
        return resources;
    }

    private static Credentials.Http reach(Sources sources, String source, Tree address) {
        Credentials.Http http = sources.credentials().http(source, address);
        String origin = http.url().origin();
        if (origin.startsWith("http:") && !origin.matches("http://(localhost|127\\.[0-9.]+|\\[::1])(:[0-9]+)?")) {
            sources.warnings().accept(origin + " is plain HTTP, so the logon and the rows travel unencrypted");
        }
        return http;
    }

    private static Typing typing(Sources sources) {
        return new Typing(sources.values().exactText(), !sources.values().invalidAsNull());
    }

    private static String name(Url url) {
        return Url.decode(url.path().replaceFirst("/+$", "").replaceFirst(".*/", ""))
                .toLowerCase(Locale.ROOT);
    }

    /** Without the port, which changes with the route. */
    private static Origin origin(Credentials.Http http) {
        Url url = http.url().without("sap-client", "sap-language", "$format");
        String client = http.system().access().options().get("sap-client");
        return new Origin(url.path() + (url.query().isEmpty() ? "" : "?" + url.query()) + " of "
                + url.origin().replaceAll("^https?://|:[0-9]+$", "") + (client == null ? "" : " client " + client));
    }
}
