package io.spile.sql.bw;

import io.spile.connectors.bw.query.Step;
import io.spile.sql.catalogue.Call;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The workflows of one SQL connection, by their ids. */
final class Navigations {
    private final Map<String, Navigation> byId = new HashMap<>();

    static Navigations of(Call call) {
        return call.sessionScope().get(Navigations.class, Navigations::new);
    }

    synchronized Navigation get(String id) {
        return Optional.ofNullable(byId.get(id))
                .orElseThrow(() -> new IllegalArgumentException(
                        "This connection has no BICS state '%s'. Start one with sap_bics_begin('QUERY', id = '%s')"
                                .formatted(id, id)));
    }

    synchronized Navigation put(Navigation navigation) {
        byId.put(navigation.id(), navigation);
        return navigation;
    }

    /** A step that fails changes nothing. */
    synchronized Navigation advance(String id, Step step, String newId) {
        return put(get(id).then(step, newId));
    }
}
