package io.spile.sql.odp;

import static io.spile.sql.catalogue.SqlType.VARCHAR;

import io.spile.sources.odp.OdpModule;
import io.spile.sources.odp.OdpOptions;
import io.spile.sources.odp.OdpSystem;
import io.spile.sources.odp.ProviderName;
import io.spile.sources.scan.ColumnType;
import io.spile.sql.catalogue.Call;
import io.spile.sql.catalogue.Feature;
import io.spile.sql.catalogue.ModuleUse;
import io.spile.sql.catalogue.ModuleUse.Invocation;
import io.spile.sql.catalogue.Parameter;
import io.spile.sql.catalogue.Setting;
import io.spile.sql.function.Invoke;
import io.spile.sql.rfc.RfcSystems;
import io.spile.sql.table.ReadSettings;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What all the functions {@code sap_odp_*} share. */
public final class Odp {
    static final Parameter<String> CONTEXT = Parameter.required("odp_context", VARCHAR, "Such as ABAP_CDS, BW or SAPI");
    static final Parameter<String> NAME =
            Parameter.required("odp_name", VARCHAR, "The provider, as sap_odp_show names it");
    static final Parameter<String> PROCESS = Parameter.required(
            "subscriber_process", VARCHAR, "The name under which SAP remembers how far this consumer has read");
    static final ColumnType POINTER = new ColumnType.Decimal(23, 9);

    public static final Setting<String> SUBSCRIBER_TYPE = Setting.of(
            "spile_odp_subscriber_type",
            VARCHAR,
            OdpSystem.DEFAULT_SUBSCRIBER_TYPE,
            "The kind of consumer that Spile says it is. A real system may not know the default");

    private Odp() {}

    /** A method, since the declarations need the constants above. */
    public static Feature feature() {
        return Feature.of(
                "erpl_odp",
                "ODP over RFC, which SAP does not permit to third parties",
                OdpDiscovery.CONTEXTS,
                OdpDiscovery.PROVIDERS,
                OdpDiscovery.DESCRIBE,
                OdpDiscovery.LAST_MODIFIED,
                OdpReads.PREVIEW,
                OdpReads.FULL,
                OdpReads.DELTA,
                OdpSubscriptions.ALL,
                OdpSubscriptions.OF_PROVIDER,
                OdpSubscriptions.CURSORS,
                OdpSubscriptions.CLOSE,
                OdpSubscriptions.DROP,
                OdpReads.MAX_THREADS,
                OdpReads.DEFAULT_FETCH_SIZE,
                SUBSCRIBER_TYPE);
    }

    static OdpSystem system(Call call) {
        return new OdpSystem(RfcSystems.of(call), call.setting(SUBSCRIBER_TYPE));
    }

    /** How to read a provider if no parameter says otherwise. */
    public static OdpOptions options(Call call) {
        return new OdpOptions(
                List.of(),
                List.of(),
                ReadSettings.values(call),
                call.setting(OdpReads.MAX_THREADS),
                call.setting(OdpReads.DEFAULT_FETCH_SIZE));
    }

    static ProviderName provider(Call call) {
        return new ProviderName(call.get(CONTEXT), call.get(NAME));
    }

    static List<ModuleUse> modules(OdpModule... modules) {
        return Stream.concat(Arrays.stream(modules).map(Odp::use), Invoke.INTERFACE_MODULES.stream())
                .toList();
    }

    private static ModuleUse use(OdpModule module) {
        return new ModuleUse(
                module.sapName(),
                Invocation.ALWAYS,
                switch (module) {
                    case CONTEXT_GET_LIST -> "Lists the contexts";
                    case CURSOR_GET_LIST -> "Lists the requests";
                    case ODP_GET_LIST -> "Lists the providers";
                    case ODP_GET_DETAIL -> "Describes the provider";
                    case ODP_GET_LAST_MODIF -> "Tells when the provider last changed";
                    case ODP_GET_SUBSCR -> "Lists the provider's subscriptions";
                    case ODP_READ_DIRECT_XML -> "Reads some rows";
                    case ODP_OPEN -> "Starts the extraction";
                    case ODP_FETCH_XML -> "Reads a package of rows";
                    case ODP_CLOSE -> "Ends the extraction";
                    case ODP_RESET -> "Deletes the subscription";
                });
    }
}
