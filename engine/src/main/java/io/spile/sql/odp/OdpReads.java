package io.spile.sql.odp;

import static io.spile.connectors.odp.OdpModule.CURSOR_GET_LIST;
import static io.spile.connectors.odp.OdpModule.ODP_CLOSE;
import static io.spile.connectors.odp.OdpModule.ODP_FETCH_XML;
import static io.spile.connectors.odp.OdpModule.ODP_GET_DETAIL;
import static io.spile.connectors.odp.OdpModule.ODP_GET_SUBSCR;
import static io.spile.connectors.odp.OdpModule.ODP_OPEN;
import static io.spile.connectors.odp.OdpModule.ODP_READ_DIRECT_XML;
import static io.spile.spi.ValueType.BOOLEAN;
import static io.spile.spi.ValueType.UINTEGER;

import io.spile.connectors.odp.DeltaReader;
import io.spile.connectors.odp.DeltaReader.Start;
import io.spile.connectors.odp.OdpConnector;
import io.spile.connectors.odp.OdpOptions;
import io.spile.connectors.odp.OdpSource;
import io.spile.connectors.odp.OdpSystem;
import io.spile.connectors.table.ReadSettings;
import io.spile.spi.Parameter;
import io.spile.spi.scan.Source;
import io.spile.sql.catalogue.Call;
import io.spile.sql.catalogue.Delta;
import io.spile.sql.catalogue.SqlFunction;
import java.util.List;

/** The functions that read rows. */
final class OdpReads {
    private static final long PREVIEW_ROWS = 100;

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
            .parameters(OdpConnector.CONTEXT, OdpConnector.NAME, MAX_ROWS, Parameter.SECRET)
            .calls(Odp.modules(ODP_GET_DETAIL, ODP_READ_DIRECT_XML))
            .table(OdpReads::preview);

    static final SqlFunction FULL =
            SqlFunction.of(OdpConnector.FULL, Odp.modules(ODP_GET_DETAIL, ODP_OPEN, ODP_FETCH_XML, ODP_CLOSE));

    static final SqlFunction DELTA = SqlFunction.named(
                    "sap_odp_read_delta",
                    "Reads every row the first time, and from then on the changes since the last commit")
            .example("SELECT * FROM sap_odp_read_delta('BW', 'ZFLIGHT$F', 'NIGHTLY')")
            .parameters(
                    OdpConnector.CONTEXT,
                    OdpConnector.NAME,
                    Odp.PROCESS,
                    OdpConnector.COLUMNS,
                    OdpConnector.FILTERS,
                    RECOVER,
                    ALLOW_INITIAL_LOAD,
                    OdpConnector.THREADS,
                    OdpConnector.FETCH_SIZE,
                    Parameter.SECRET)
            .calls(Odp.modules(ODP_GET_DETAIL, CURSOR_GET_LIST, ODP_GET_SUBSCR, ODP_OPEN, ODP_FETCH_XML, ODP_CLOSE))
            .calls(OdpSubscriptions.viewModules("Looks for another subscriber's process before a first read"))
            .delta(OdpReads::delta);

    private OdpReads() {}

    private static Source preview(Call call) {
        long rows = call.find(MAX_ROWS).filter(given -> given > 0).orElse(PREVIEW_ROWS);
        OdpSystem odp = OdpConnector.system(call);
        return OdpSource.preview(
                odp,
                odp.describe(OdpConnector.provider(call)),
                new OdpOptions(List.of(), List.of(), ReadSettings.values(call), 0, 0),
                rows);
    }

    private static Delta delta(Call call) {
        OdpOptions options = OdpConnector.options(call);
        Start start = call.find(ALLOW_INITIAL_LOAD).orElse(false) ? Start.NEXT_OR_INITIAL : Start.NEXT;
        if (call.find(RECOVER).orElse(false)) {
            if (!options.columns().isEmpty() || !options.filters().isEmpty()) {
                throw new IllegalArgumentException(
                        "recover = true takes no columns or filters: the request keeps those that it had");
            }
            start = Start.RECOVER;
        }
        OdpSystem odp = OdpConnector.system(call);
        DeltaReader reader =
                new DeltaReader(odp, odp.describe(OdpConnector.provider(call)), call.get(Odp.PROCESS), options, start);
        return new RfcDelta(call, odp, reader);
    }
}
