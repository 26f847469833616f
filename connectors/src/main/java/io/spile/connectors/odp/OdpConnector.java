package io.spile.connectors.odp;

import static io.spile.spi.ValueType.ANY;
import static io.spile.spi.ValueType.UBIGINT;
import static io.spile.spi.ValueType.UINTEGER;
import static io.spile.spi.ValueType.VARCHAR;
import static java.util.stream.Collectors.joining;

import io.spile.connectors.rfc.RfcSecret;
import io.spile.connectors.rfc.RfcSystems;
import io.spile.connectors.table.ReadSettings;
import io.spile.connectors.table.Transport;
import io.spile.spi.Connector;
import io.spile.spi.Dataset;
import io.spile.spi.Locator;
import io.spile.spi.Parameter;
import io.spile.spi.Request;
import io.spile.spi.Setting;
import io.spile.spi.scan.Source;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** ODP over RFC: full loads, and the parameters that deltas share with them. */
public final class OdpConnector {
    public static final Parameter<String> CONTEXT = Parameter.required(
                    "odp_context", VARCHAR, "Such as ABAP_CDS, BW or SAPI")
            .alsoNamed("context");
    public static final Parameter<String> NAME = Parameter.required(
                    "odp_name", VARCHAR, "The provider, as sap_odp_show names it")
            .alsoNamed("names");

    public static final Parameter<List<String>> COLUMNS = Parameter.named(
            "columns", VARCHAR.list(), "The fields of the result, in order. The ODQ_ columns follow them");
    public static final Parameter<Object> FILTERS = Parameter.named(
                    "filters",
                    ANY,
                    "Structs of FIELDNAME, SIGN, OP, LOW and HIGH: OR within a field, AND between fields")
            .checkedBy(FilterArgument::of);
    public static final Parameter<Long> THREADS = Parameter.named(
            "threads",
            UINTEGER,
            "How many packages to fetch at once, " + Transport.MAX_CONNECTIONS + " at most. A delta uses one");
    public static final Parameter<Long> FETCH_SIZE =
            Parameter.named("fetch_size", UBIGINT, "The bytes of a package, before compression");

    public static final Setting<Long> MAX_THREADS = Setting.of(
            "erpl_odp_max_threads",
            UINTEGER,
            0L,
            "The default for a full load's threads; 0 means " + OdpOptions.DEFAULT_THREADS);
    public static final Setting<Long> DEFAULT_FETCH_SIZE = Setting.of(
            "erpl_odp_fetch_size",
            UBIGINT,
            OdpOptions.DEFAULT_PACKAGE_BYTES,
            "The default for an ODP read's fetch_size");

    public static final Setting<String> SUBSCRIBER_TYPE = Setting.of(
            "spile_odp_subscriber_type",
            VARCHAR,
            OdpSystem.DEFAULT_SUBSCRIBER_TYPE,
            "The kind of consumer that Spile says it is. A real system may not know the default");

    public static final Connector FULL = new Connector(
            "odp_full",
            "sap_odp_read_full",
            "Reads every row of a provider",
            "SELECT * FROM sap_odp_read_full('BW', 'ZFLIGHT$F', filters = [{'FIELDNAME': 'CARRID', 'LOW': 'LH'}])",
            List.of(CONTEXT, NAME, COLUMNS, FILTERS, THREADS, FETCH_SIZE),
            List.of(RfcSecret.TYPE),
            Stream.of(
                            List.<Setting<?>>of(MAX_THREADS, DEFAULT_FETCH_SIZE, SUBSCRIBER_TYPE),
                            ReadSettings.OF_VALUES,
                            RfcSystems.SETTINGS)
                    .flatMap(List::stream)
                    .toList(),
            OdpConnector::locate);

    private record FullLoad(Source source, int connections, Supplier<String> place) implements Dataset {
        @Override
        public Optional<String> origin() {
            return Optional.of(place.get());
        }

        @Override
        public boolean canBeProbed() {
            return false;
        }

        @Override
        public boolean plansInSystem() {
            return true;
        }
    }

    private OdpConnector() {}

    public static OdpSystem system(Request request) {
        return new OdpSystem(RfcSystems.of(request), request.setting(SUBSCRIBER_TYPE));
    }

    public static ProviderName provider(Request request) {
        return new ProviderName(request.get(CONTEXT), request.get(NAME));
    }

    public static OdpOptions options(Request request) {
        long wanted = request.find(THREADS).orElse(request.setting(MAX_THREADS));
        long threads = Math.min(wanted == 0 ? OdpOptions.DEFAULT_THREADS : wanted, request.maxConnections());
        return new OdpOptions(
                request.find(COLUMNS).orElse(List.of()),
                request.find(FILTERS).map(FilterArgument::of).orElse(List.of()),
                ReadSettings.values(request),
                request.distribution().map(cluster -> (long) cluster.tasks()).orElse(threads),
                request.find(FETCH_SIZE).orElse(request.setting(DEFAULT_FETCH_SIZE)));
    }

    private static Locator locate(Request request) {
        OdpOptions options = options(request);
        OdpSystem odp = system(request);
        ProviderName provider = provider(request);
        return new Locator(
                provider.context() + "_" + provider.name(),
                RfcSystems.address(RfcSystems.of(request)),
                options.filters().isEmpty() ? Locator.Extent.WHOLE : Locator.Extent.FILTERED,
                () -> new FullLoad(
                        OdpSource.full(odp, odp.describe(provider), options),
                        Math.clamp(options.threads(), 1, Transport.MAX_CONNECTIONS),
                        () -> provider
                                + options.filters().stream()
                                        .map(filter -> " where " + new TreeMap<>(filter.row()))
                                        .collect(joining())
                                + " of "
                                + RfcSystems.identity(request, odp.rfc()).text()));
    }
}
