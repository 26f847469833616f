package io.spile.sql.odp;

import static io.spile.sources.odp.OdpModule.CURSOR_GET_LIST;
import static io.spile.sources.odp.OdpModule.ODP_CLOSE;
import static io.spile.sources.odp.OdpModule.ODP_FETCH_XML;
import static io.spile.sources.odp.OdpModule.ODP_GET_DETAIL;
import static io.spile.sources.odp.OdpModule.ODP_OPEN;
import static io.spile.sources.odp.OdpModule.ODP_READ_DIRECT_XML;
import static io.spile.sql.catalogue.SqlType.ANY;
import static io.spile.sql.catalogue.SqlType.BOOLEAN;
import static io.spile.sql.catalogue.SqlType.UBIGINT;
import static io.spile.sql.catalogue.SqlType.UINTEGER;
import static io.spile.sql.catalogue.SqlType.VARCHAR;

import io.spile.sources.odp.DeltaReader;
import io.spile.sources.odp.DeltaReader.Start;
import io.spile.sources.odp.OdpOptions;
import io.spile.sources.odp.OdpSource;
import io.spile.sources.odp.OdpSystem;
import io.spile.sources.scan.Source;
import io.spile.sources.table.Transport;
import io.spile.sql.catalogue.Call;
import io.spile.sql.catalogue.Delta;
import io.spile.sql.catalogue.Parameter;
import io.spile.sql.catalogue.Setting;
import io.spile.sql.catalogue.SqlFunction;
import io.spile.sql.table.ReadSettings;
import java.util.List;

/** The functions that read rows. */
final class OdpReads {
    static final Setting<Long> MAX_THREADS = Setting.of(
            "erpl_odp_max_threads",
            UINTEGER,
            0L,
            "The default for a full load's threads; 0 means " + OdpOptions.DEFAULT_THREADS);
    static final Setting<Long> DEFAULT_FETCH_SIZE = Setting.of(
            "erpl_odp_fetch_size",
            UBIGINT,
            OdpOptions.DEFAULT_PACKAGE_BYTES,
            "The default for an ODP read's fetch_size");

    private static final long PREVIEW_ROWS = 100;

    private static final Parameter<List<String>> COLUMNS = Parameter.named(
            "columns", VARCHAR.list(), "The fields of the result, in order. The ODQ_ columns follow them");
    private static final Parameter<Object> FILTERS = Parameter.named(
            "filters", ANY, "Structs of FIELDNAME, SIGN, OP, LOW and HIGH: OR within a field, AND between fields");
    private static final Parameter<Long> THREADS = Parameter.named(
            "threads",
            UINTEGER,
            "How many packages to fetch at once, " + Transport.MAX_CONNECTIONS + " at most. A delta uses one");
    private static final Parameter<Long> FETCH_SIZE =
            Parameter.named("fetch_size", UBIGINT, "The bytes of a package, before compression");
    private static final Parameter<Long> MAX_ROWS =
            Parameter.named("max_rows", UINTEGER, "How many rows; " + PREVIEW_ROWS + " by default");
    private static final Parameter<Boolean> RECOVER = Parameter.named(
            "recover",
            BOOLEAN,
            "Reads the unconfirmed request again, with its own columns and filters, and nothing newer");
    private static final Parameter<Boolean> ALLOW_INITIAL_LOAD = Parameter.named(
            "allow_initial_load",
            BOOLEAN,
            "Accepts every row where changes are due: the subscription was lost, or is that of another subscriber, such as ERPL");

    static final SqlFunction PREVIEW = SqlFunction.named(
                    "sap_odp_preview", "Reads some rows of a provider, past the queue")
            .example("SELECT * FROM sap_odp_preview('ABAP_CDS', 'ZSBOOK$E')")
            .parameters(Odp.CONTEXT, Odp.NAME, MAX_ROWS, Parameter.SECRET)
            .calls(Odp.modules(ODP_GET_DETAIL, ODP_READ_DIRECT_XML))
            .table(OdpReads::preview);

    static final SqlFunction FULL = SqlFunction.named("sap_odp_read_full", "Reads every row of a provider")
            .example(
                    "SELECT * FROM sap_odp_read_full('BW', 'ZFLIGHT$F', filters = [{'FIELDNAME': 'CARRID', 'LOW': 'LH'}])")
            .parameters(Odp.CONTEXT, Odp.NAME, COLUMNS, FILTERS, THREADS, FETCH_SIZE, Parameter.SECRET)
            .calls(Odp.modules(ODP_GET_DETAIL, ODP_OPEN, ODP_FETCH_XML, ODP_CLOSE))
            .table(OdpReads::full);

    static final SqlFunction DELTA = SqlFunction.named(
                    "sap_odp_read_delta",
                    "Reads every row the first time, and from then on the changes since the last commit")
            .example("SELECT * FROM sap_odp_read_delta('BW', 'ZFLIGHT$F', 'NIGHTLY')")
            .parameters(
                    Odp.CONTEXT,
                    Odp.NAME,
                    Odp.PROCESS,
                    COLUMNS,
                    FILTERS,
                    RECOVER,
                    ALLOW_INITIAL_LOAD,
                    THREADS,
                    FETCH_SIZE,
                    Parameter.SECRET)
            .calls(Odp.modules(ODP_GET_DETAIL, CURSOR_GET_LIST, ODP_OPEN, ODP_FETCH_XML, ODP_CLOSE))
            .calls(OdpSubscriptions.viewModules("Looks for another subscriber's process before a first read"))
            .delta(OdpReads::delta);

    private OdpReads() {}

    private static Source preview(Call call) {
        long rows = call.find(MAX_ROWS).filter(given -> given > 0).orElse(PREVIEW_ROWS);
        OdpSystem odp = Odp.system(call);
        return OdpSource.preview(
                odp,
                odp.describe(Odp.provider(call)),
                new OdpOptions(List.of(), List.of(), ReadSettings.values(call), 0, 0),
                rows);
    }

    private static Source full(Call call) {
        OdpOptions options = options(call);
        OdpSystem odp = Odp.system(call);
        return OdpSource.full(odp, odp.describe(Odp.provider(call)), options);
    }

    private static Delta delta(Call call) {
        OdpOptions options = options(call);
        Start start = call.find(ALLOW_INITIAL_LOAD).orElse(false) ? Start.NEXT_OR_INITIAL : Start.NEXT;
        if (call.find(RECOVER).orElse(false)) {
            if (!options.columns().isEmpty() || !options.filters().isEmpty()) {
                throw new IllegalArgumentException(
                        "recover = true takes no columns or filters: the request keeps those that it had");
            }
            start = Start.RECOVER;
        }
        OdpSystem odp = Odp.system(call);
        DeltaReader reader =
                new DeltaReader(odp, odp.describe(Odp.provider(call)), call.get(Odp.PROCESS), options, start);
        return new RfcDelta(call, odp, reader);
    }

    private static OdpOptions options(Call call) {
        return new OdpOptions(
                call.find(COLUMNS).orElse(List.of()),
                call.find(FILTERS).map(Filters::of).orElse(List.of()),
                ReadSettings.values(call),
                call.find(THREADS).orElse(call.setting(MAX_THREADS)),
                call.find(FETCH_SIZE).orElse(call.setting(DEFAULT_FETCH_SIZE)));
    }
}
