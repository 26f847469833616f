package io.spile.connectors.bw.bics;

import io.spile.rfc.Call;
import io.spile.rfc.RfcConnection;
import io.spile.rfc.RfcSystem;
import io.spile.rfc.Structure;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Calls function modules as one system declares them, on one connection. */
record Modules(RfcSystem system, RfcConnection connection) {
    static final String SEVERITY = "E_MAX_MESSAGE_TYPE";

    Call call(String module) {
        return Call.of(system.describe(connection, module));
    }

    Structure run(Call call) {
        return connection.call(call);
    }

    /** Sets an input that not every release has. */
    static Call offer(Call call, String name, Object value) {
        return has(call, name) ? call.with(name, value) : call;
    }

    /** Asks for those of the outputs that this release has. */
    static Call wanting(Call call, String... names) {
        return call.only(Arrays.stream(names).filter(name -> has(call, name)).toArray(String[]::new));
    }

    static boolean has(Call call, String name) {
        return call.function().parameter(name).isPresent();
    }

    static boolean failed(Structure reply) {
        return reply.has(SEVERITY) && reply.text(SEVERITY).matches("[EAX]");
    }

    /** The messages in a reply's tables. The names of their fields are not known, so each is given whole. */
    static String messages(Structure reply) {
        return reply.names().stream()
                .filter(name -> reply.get(name) instanceof List<?>)
                .flatMap(name -> reply.list(name).stream())
                .map(row -> row instanceof Structure message ? words(message) : row.toString())
                .collect(Collectors.joining("; "));
    }

    private static String words(Structure message) {
        return message.toMap().values().stream()
                .filter(value -> value instanceof String text && !text.isBlank())
                .map(Object::toString)
                .collect(Collectors.joining(" "));
    }
}
