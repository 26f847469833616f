package io.spile.connectors.odp;

import io.spile.rfc.Structure;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The calls that start and end the delta requests of one subscriber. */
record Requests(Caller caller, Subscriber subscriber, Owner owner) {
    private static final String LEFT_IN_MID_FETCH = "ILLEGAL_REQ_STATE";

    /** Only the latest request can be open, and only it says where the subscription stands. */
    Optional<OdpCursor> latest() {
        return all().stream().max(Comparator.comparing(OdpCursor::pointer));
    }

    List<OdpCursor> all() {
        Map<String, Object> arguments = subscriber.arguments();
        arguments.put("I_EXTRACTION_MODE", "D");
        return caller.call(OdpModule.CURSOR_GET_LIST, arguments).table("ET_PROCESS").stream()
                .map(OdpCursor::of)
                .filter(cursor -> cursor.process().equals(subscriber.process()))
                .toList();
    }

    DeltaReader.Request open(Extraction extraction) {
        Structure reply = caller.call(OdpModule.ODP_OPEN, extraction.openArguments(subscriber, "D", owner));
        return new DeltaReader.Request(reply.decimal("E_POINTER"), reply.flag("E_DELTA_EXTENSION"));
    }

    /** Starts an open request again from its first package, with the fields and filters that it had. */
    DeltaReader.Request recover(Extraction extraction, OdpCursor open) {
        Map<String, Object> arguments = extraction.openArguments(subscriber, "R", owner);
        arguments.remove("IT_PROJECTION");
        arguments.remove("IT_SELECT");
        arguments.put("I_RECOVERY_POINTER", open.pointer());
        return new DeltaReader.Request(
                caller.call(OdpModule.ODP_OPEN, arguments).decimal("E_POINTER"), open.initial());
    }

    /** Drops the subscription, so that the next request has every row. */
    void reset() {
        caller.call(OdpModule.ODP_RESET, subscriber.arguments());
    }

    /** Moves the subscription past the request's changes. */
    void confirm(BigDecimal pointer) {
        caller.call(OdpModule.ODP_CLOSE, Map.of("I_POINTER", pointer));
    }

    /** Closes a request so that the next has its changes again. False if SAP wants it read to its end first. */
    boolean fail(BigDecimal pointer) {
        try {
            caller.call(OdpModule.ODP_CLOSE, Map.of("I_POINTER", pointer, "I_SUBSCRIBER_FAILED", "X"));
            return true;
        } catch (OdpRefusal e) {
            if (String.valueOf(e.getMessage()).contains(LEFT_IN_MID_FETCH)) {
                return false;
            }
            throw e;
        }
    }
}
