package io.spile.load.source;

import io.spile.connectors.odp.OdpConnector;
import io.spile.connectors.odp.OdpOptions;
import io.spile.connectors.odp.OdpSystem;
import io.spile.connectors.odp.ProviderName;
import io.spile.connectors.rfc.RfcSystems;
import io.spile.load.config.Tree;
import io.spile.load.resource.OdpOverRfc;
import io.spile.rfc.RfcSystem;
import io.spile.spi.Request;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** {@code type = "odp"}: ODP over RFC. */
final class OdpProviders {
    static final List<String> KEYS = List.of(
            "names",
            "context",
            "columns",
            "primary_keys",
            "subscriber_processes",
            "full_refresh",
            "recover",
            "threads",
            "fetch_size");
    private static final int STEM_LENGTH = 17;
    private static final int HASH_LENGTH = 10;

    private OdpProviders() {}

    static List<DeclaredResource> declare(Sources sources, Tree source) {
        Items providers = new Items(source, "names");
        boolean isFullRefresh = source.get("full_refresh").flag();
        // Every delta recovers by itself, so this check is all that is left of the argument.
        if (source.get("recover").flag() && isFullRefresh) {
            throw source.get("recover").error("cannot go with full_refresh, which reads no delta");
        }
        List<OdpOverRfc.Spec> specs = new ArrayList<>();
        for (Tree item : providers.all()) {
            ProviderName name =
                    item.checked(() -> new ProviderName(source.get("context").text("ABAP_CDS"), item.name()));
            Tree given = providers.of(item, "subscriber_processes");
            Tree columns = providers.of(item, "columns");
            Tree key = providers.of(item, "primary_keys");
            columns.names();
            key.names();
            String process = given.isPresent() ? checked(given) : process(sources.pipeline(), name);
            specs.add(new OdpOverRfc.Spec(name, process, columns, key, isFullRefresh));
        }
        Request request =
                sources.overRfc("odp", source.arguments(List.of(OdpConnector.THREADS, OdpConnector.FETCH_SIZE)));
        RfcSystem system = source.checked(() -> RfcSystems.of(request));
        OdpSystem odp = OdpConnector.system(request);
        OdpOptions options = source.checked(() -> OdpConnector.options(request));
        return specs.stream()
                .map(spec -> new DeclaredResource(
                        name(spec.name()),
                        () -> new OdpOverRfc(
                                odp, RfcSystems.identity(request, system).text(), options, spec)))
                .toList();
    }

    /** erpl-dlt's name for a pipeline's subscriber process, which fits SAP's 32 characters. */
    static String process(String pipeline, ProviderName provider) {
        String stem = (pipeline + "_" + provider.name())
                .toUpperCase(Locale.ROOT)
                .replaceAll("[^A-Z0-9_]", "")
                .replaceAll("^_+|_+$", "");
        byte[] hash = DltNames.digest("SHA-1", String.join("\0", pipeline, provider.context(), provider.name()));
        return "DLT_" + (stem.isEmpty() ? "ODP" : stem.substring(0, Math.min(stem.length(), STEM_LENGTH))) + "_"
                + HexFormat.of().withUpperCase().formatHex(hash).substring(0, HASH_LENGTH);
    }

    private static String checked(Tree process) {
        String name = process.name().toUpperCase(Locale.ROOT);
        if (!name.matches("(?!_)[A-Z0-9_]{1,32}(?<!_)")) {
            throw process.error("a subscriber process is 1 to 32 of A-Z, 0-9 and _, with no _ at either end");
        }
        return name;
    }

    private static String name(ProviderName provider) {
        return (provider.context() + "_" + provider.name())
                .toLowerCase(Locale.ROOT)
                .replaceAll("[$/]", "_");
    }
}
