package io.spile.sql.function;

import static io.spile.connectors.function.FunctionSession.COMMIT_MODULE;

import io.spile.rfc.Call;
import io.spile.rfc.RfcSystem;
import io.spile.rfc.Structure;
import io.spile.spi.Once;
import io.spile.spi.scan.SourceException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The calls of one run of a statement. Those that differ only in their path are one call, so that joining a BAPI's
 * header to its items does not post the document twice.
 */
final class StatementCalls {
    private record Key(RfcSystem system, String function, Structure inputs) {}

    private final Map<Key, Supplier<Structure>> replies = new HashMap<>();

    /** The reply to a call, which is made when that is first asked for. */
    synchronized Supplier<Structure> reply(SapSessions sessions, RfcSystem system, Call call) {
        Supplier<Structure> reply = replies.computeIfAbsent(
                new Key(system, call.function().name(), call.inputs()),
                _ -> new Once<>(() -> sessions.run(system, call)));
        return () -> {
            refuseUnorderedCommit();
            return reply.get();
        };
    }

    private synchronized void refuseUnorderedCommit() {
        if (replies.size() > 1
                && replies.keySet().stream().anyMatch(key -> key.function().equals(COMMIT_MODULE))) {
            throw new SourceException(COMMIT_MODULE + " needs a statement of its own, between BEGIN and COMMIT:"
                    + " the calls of one statement run in no fixed order");
        }
    }
}
