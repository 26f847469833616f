package io.spile.sql.odata;

import io.spile.connectors.odata.Address;
import io.spile.connectors.odata.ODataConnector;
import io.spile.connectors.odata.ODataOptions;
import io.spile.connectors.odata.ODataResource;
import io.spile.connectors.odata.delta.DeltaSet;
import io.spile.connectors.odata.delta.OdpCatalog;
import io.spile.spi.Declaration;
import io.spile.spi.Parameter;
import io.spile.spi.ValueType;
import io.spile.spi.scan.SourceException;
import io.spile.sql.catalogue.Call;
import io.spile.sql.catalogue.Delta;
import io.spile.sql.catalogue.Results;
import io.spile.sql.catalogue.SqlFunction;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions of ODP over OData. */
final class OdpFunctions {
    private static final Parameter<Boolean> FORCE = Parameter.named(
            "force_full_load", ValueType.BOOLEAN, "Reads everything and starts the subscription anew, whoever had it");
    private static final Parameter<String> IMPORT = Parameter.named(
            "import_delta_token", ValueType.VARCHAR, "Goes on from this token in place of the stored one");
    private static final Parameter<Object> IDS =
            Parameter.required("subscription_ids", ValueType.ANY, "One id, or a list of them");
    private static final Parameter<Boolean> KEEP = Parameter.optional(
            "keep_local_data", ValueType.BOOLEAN, "With true, its row stays in the list, as terminated");

    private static final SqlFunction SHOW = SqlFunction.named(
                    "odp_odata_show", "Lists the entity sets that ODP offers over OData")
            .example("SELECT * FROM odp_odata_show('/')")
            .parameters(ODataConnector.URL, Parameter.SECRET)
            .rows(
                    Stream.concat(
                                    Results.texts(
                                            "service_id",
                                            "service_description",
                                            "entity_set_id",
                                            "entity_set_description",
                                            "entity_set_url")
                                            .stream(),
                                    Stream.of(Results.flag("change_tracking")))
                            .toList(),
                    OdpFunctions::sets);

    private static final SqlFunction READ = SqlFunction.named(
                    "odp_odata_read",
                    "Reads everything the first time, and after that the changes since the last committed read")
            .example("CREATE TABLE bookings AS FROM odp_odata_read('/sap/opu/odata/sap/ZSBOOK_ODP_SRV/EntityOfZSBOOK')")
            .parameters(
                    ODataConnector.URL,
                    FORCE,
                    IMPORT,
                    ODataConnector.PAGE_SIZE,
                    ODataConnector.STRICT,
                    Parameter.SECRET)
            .delta(OdpFunctions::delta);

    private static final SqlFunction LIST = SqlFunction.named(
                    "odp_odata_list_subscriptions", "Lists the committed delta tokens of all open databases")
            .example("SELECT * FROM odp_odata_list_subscriptions()")
            .rows(TokenStore.LISTED, call -> inEveryStore(call, TokenStore::list));

    private static final SqlFunction REMOVE = SqlFunction.named(
                    "odp_odata_remove_subscription",
                    "Forgets delta tokens, so that the next read is a full load. SAP's queue stays")
            .example("PRAGMA odp_odata_remove_subscription(['EntityOfZSBOOK_0123456789abcdef'], false)")
            .parameters(IDS, KEEP)
            .pragma(Results.texts("subscription_id", "msg"), OdpFunctions::remove);

    private interface StoreWork<T> {
        List<T> on(TokenStore store) throws SQLException;
    }

    private OdpFunctions() {}

    static List<Declaration> functions() {
        return List.of(SHOW, READ, LIST, REMOVE);
    }

    private static List<List<@Nullable Object>> sets(Call call) {
        Address address = Address.of(call, call.get(ODataConnector.URL));
        return Results.rows(
                OdpCatalog.list(address.system(), address.url()),
                entry -> Results.row(
                        entry.service().id(),
                        entry.service().description(),
                        entry.set().name(),
                        entry.set().label(),
                        entry.url().text(),
                        entry.set().tracksChanges()));
    }

    private static Delta delta(Call call) {
        Optional<String> imported = call.find(IMPORT).filter(token -> !token.isEmpty());
        boolean isForced = call.find(FORCE).orElse(false);
        if (isForced && imported.isPresent()) {
            throw new IllegalArgumentException(
                    "force_full_load and import_delta_token contradict each other. Keep one of them");
        }
        Address address = Address.of(call, call.get(ODataConnector.URL));
        ODataResource resource = address.resource();
        DeltaSet set = new DeltaSet(
                resource,
                ODataConnector.typing(call),
                call.find(ODataConnector.PAGE_SIZE).orElse(ODataOptions.DEFAULT_PAGE_SIZE));
        return new TokenDelta(set, Subscription.of(resource, address.secret()), Readers.of(call), isForced, imported);
    }

    private static List<List<@Nullable Object>> remove(Call call) {
        Object given = call.get(IDS);
        List<String> ids = (given instanceof List<?> list ? list : List.of(given))
                .stream().map(String::valueOf).toList();
        return Results.rows(ids, id -> {
            Readers readers = Readers.of(call);
            readers.enterAlone(id);
            try {
                boolean keeps = call.find(KEEP).orElse(false);
                return Results.row(
                        id,
                        inEveryStore(call, store -> List.of(store.remove(id, keeps)))
                                        .contains(true)
                                ? "REMOVED"
                                : "NOT_FOUND");
            } finally {
                readers.leave(id);
            }
        });
    }

    private static <T> List<T> inEveryStore(Call call, StoreWork<T> work) {
        try (Connection side = call.sideConnection()) {
            List<T> results = new ArrayList<>();
            for (TokenStore store : TokenStore.all(side)) {
                results.addAll(work.on(store));
            }
            return results;
        } catch (SQLException e) {
            throw new SourceException("Cannot use the table of delta tokens: " + e.getMessage(), e);
        }
    }
}
