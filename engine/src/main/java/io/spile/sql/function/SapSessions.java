package io.spile.sql.function;

import static io.spile.connectors.function.FunctionSession.COMMIT_MODULE;

import io.spile.connectors.function.FunctionSession;
import io.spile.rfc.RfcSystem;
import io.spile.rfc.Structure;
import io.spile.spi.scan.SourceException;
import io.spile.sql.catalogue.Call;
import io.spile.sql.catalogue.CommitGuard;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The SAP sessions of a transaction, or of a statement outside one: one for each system. They end with it, and SAP
 * then discards whatever was not committed there.
 */
final class SapSessions implements CommitGuard, AutoCloseable {
    private final Map<RfcSystem, FunctionSession> sessions = new ConcurrentHashMap<>();
    private final boolean inTransaction;

    private SapSessions(boolean inTransaction) {
        this.inTransaction = inTransaction;
    }

    static SapSessions of(Call call) {
        boolean inTransaction = call.transaction().isPresent();
        return call.transaction().orElse(call.runScope()).get(SapSessions.class, () -> new SapSessions(inTransaction));
    }

    FunctionSession on(RfcSystem system) {
        return sessions.computeIfAbsent(system, FunctionSession::new);
    }

    Structure run(RfcSystem system, io.spile.rfc.Call call) {
        if (call.function().name().equals(COMMIT_MODULE)) {
            refuseFutileCommit(system);
        }
        return inTransaction ? on(system).call(call) : on(system).callAlone(call);
    }

    @Override
    public void checkCommit() {
        unsavedWork().ifPresent(work -> {
            throw new SourceException("Nothing was committed: SQL's COMMIT saves nothing in SAP. " + work);
        });
    }

    @Override
    public Optional<String> unsavedWork() {
        return sessions.entrySet().stream()
                .flatMap(entry -> entry.getValue().unsaved().stream()
                        .map(bapi -> "%s discards the work of %s. Begin again, and call %s after it"
                                .formatted(entry.getKey().name(), bapi, COMMIT_MODULE)))
                .findFirst();
    }

    @Override
    public void close() {
        sessions.values().forEach(FunctionSession::close);
    }

    private void refuseFutileCommit(RfcSystem system) {
        String futile = COMMIT_MODULE + " on " + system.name() + " would report success and save nothing: ";
        if (!inTransaction) {
            throw new SourceException(futile + "outside a transaction, each call has an SAP session of its own."
                    + " Run BEGIN, then the changing module, then this one, then COMMIT");
        }
        if (!on(system).mayHoldWork() && sessions.values().stream().anyMatch(FunctionSession::mayHoldWork)) {
            throw new SourceException(futile + "this transaction's calls used another secret. Name that secret here");
        }
    }
}
