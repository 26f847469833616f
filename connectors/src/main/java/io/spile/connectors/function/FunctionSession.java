package io.spile.connectors.function;

import io.spile.rfc.AbapException;
import io.spile.rfc.Call;
import io.spile.rfc.CallTimeoutException;
import io.spile.rfc.CommunicationException;
import io.spile.rfc.FunctionDescription;
import io.spile.rfc.ProtocolException;
import io.spile.rfc.RfcConnection;
import io.spile.rfc.RfcSystem;
import io.spile.rfc.Structure;
import io.spile.spi.scan.SourceException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The ABAP session in which modules run, one at a time. A changing BAPI leaves its work in its session, where only a
 * commit in that same session finds it; closing the session discards the work. It logs on when first needed.
 */
public final class FunctionSession implements AutoCloseable {
    public static final String COMMIT_MODULE = "BAPI_TRANSACTION_COMMIT";

    private static final String ROLLBACK_MODULE = "BAPI_TRANSACTION_ROLLBACK";
    private static final int MAX_NAME_LENGTH = 30;

    private final RfcSystem system;
    private final ReentrantLock turn = new ReentrantLock();
    private final Map<String, FunctionDescription> descriptions = new HashMap<>();
    private @Nullable RfcConnection connection;
    private volatile boolean mayHoldWork;
    private volatile @Nullable String unsaved;

    public FunctionSession(RfcSystem system) {
        this.system = system;
    }

    /**
     * A module's interface, read once for this object and not taken from the system's cache: values carry no names on
     * the wire, so a layout that is a moment too old would put them in the wrong fields.
     */
    public FunctionDescription describe(String function) {
        String name = function.strip().toUpperCase(Locale.ROOT);
        if (name.isEmpty() || name.length() > MAX_NAME_LENGTH) {
            throw new SourceException("'%s' is no name of a function module, which has 1 to %d characters"
                    .formatted(function, MAX_NAME_LENGTH));
        }
        return inTurn(() -> descriptions.computeIfAbsent(name, this::lookUp));
    }

    /** Runs a module, and keeps the session for the next one. */
    public Structure call(Call call) {
        return inTurn(() -> {
            RfcConnection open = connection();
            mayHoldWork = true;
            String name = call.function().name();
            if (ChangingBapis.leavesWork(call)) {
                unsaved = name;
            }
            try {
                Structure reply = open.call(call);
                if (name.equals(COMMIT_MODULE) || name.equals(ROLLBACK_MODULE)) {
                    unsaved = null;
                }
                return reply;
            } catch (CommunicationException | CallTimeoutException | ProtocolException e) {
                throw new SourceException(e.getMessage() + ". The module may have run, so it was not called again", e);
            }
        });
    }

    /** Runs a module and ends the session, so that no later call can commit what this one leaves behind. */
    public Structure callAlone(Call call) {
        if (ChangingBapis.leavesWork(call)) {
            throw new SourceException(
                    "%s was not called on %s: it changes data, and SAP would discard that work. Only %s in the same session saves it. In SQL, run BEGIN, this call, that module, and COMMIT"
                            .formatted(call.function().name(), system.name(), COMMIT_MODULE));
        }
        return inTurn(() -> {
            try {
                return call(call);
            } finally {
                close();
            }
        });
    }

    /** Whether a module has run in the session. Nothing tells whether it changed anything. */
    public boolean mayHoldWork() {
        return mayHoldWork;
    }

    /** The last changing BAPI whose work has been neither committed nor rolled back. */
    public Optional<String> unsaved() {
        return Optional.ofNullable(unsaved);
    }

    @Override
    public void close() {
        turn.lock();
        try {
            if (connection != null) {
                connection.close();
            }
            connection = null;
            mayHoldWork = false;
            unsaved = null;
        } finally {
            turn.unlock();
        }
    }

    private FunctionDescription lookUp(String name) {
        try {
            return connection().describe(name);
        } catch (AbapException e) {
            if (e.key().equals("FU_NOT_FOUND")) {
                throw new SourceException(
                        "Function module %s does not exist on %s. sap_rfc_show_function() searches for names"
                                .formatted(name, system.name()),
                        e);
            }
            throw e;
        }
    }

    private RfcConnection connection() {
        if (connection != null && connection.isOpen()) {
            return connection;
        }
        if (mayHoldWork) {
            // A commit in a new session would report success, and save nothing.
            throw new SourceException("The session on " + system.name()
                    + " has ended, and SAP has discarded the work that was not committed in it."
                    + " Roll back, and begin again");
        }
        close();
        connection = system.connect();
        return connection;
    }

    private <T> T inTurn(Supplier<T> work) {
        try {
            turn.lockInterruptibly();
        } catch (InterruptedException e) {
            throw SourceException.cancelled(e);
        }
        try {
            return work.get();
        } finally {
            turn.unlock();
        }
    }
}
