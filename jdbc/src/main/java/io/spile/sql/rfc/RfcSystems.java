package io.spile.sql.rfc;

import io.spile.rfc.ConnectionCounter;
import io.spile.rfc.Destination;
import io.spile.rfc.RfcConnection;
import io.spile.rfc.RfcSystem;
import io.spile.rfc.Timeouts;
import io.spile.sql.catalogue.Call;
import io.spile.sql.catalogue.Secret;
import io.spile.sql.catalogue.Setting;
import io.spile.sql.catalogue.SqlType;
import io.spile.sql.trace.StatementTraces;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The SAP systems that one SQL connection uses. Each lasts as long as the connection, and so does what it has cached. */
public final class RfcSystems {
    /** One for the process, so that any connection can tell whether any other is holding on to an SAP session. */
    static final ConnectionCounter CONNECTIONS = new ConnectionCounter(RfcBackend.OF_PROCESS);

    static final Setting<Long> TIMEOUT = Setting.of(
            "spile_rfc_timeout",
            SqlType.UINTEGER,
            Timeouts.DEFAULT.call().toSeconds(),
            "The seconds that one RFC call may take; 0 means no limit");

    private final Map<Destination, RfcSystem> systems = new ConcurrentHashMap<>();
    /** That of the latest statement: a connection runs one at a time. */
    private volatile LogonGuard guard = new LogonGuard(CONNECTIONS);

    private volatile Duration callTimeout = Duration.ZERO;

    private RfcSystems() {}

    /** The system of the secret that the call names, or of the only one. Nothing is sent to it yet. */
    public static RfcSystem of(Call call) {
        return of(call, call.secret(RfcSecret.TYPE));
    }

    /** The name of the secret that {@link #of(Call)} uses, for work that goes on in a later statement. */
    public static String secretName(Call call) {
        return call.secret(RfcSecret.TYPE).name();
    }

    /** The system of a secret that an earlier statement chose. */
    public static RfcSystem named(Call call, String secretName) {
        Secret secret = call.secrets(List.of(RfcSecret.TYPE)).stream()
                .filter(each -> each.name().equals(secretName))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The secret '" + secretName + "' no longer exists"));
        return of(call, secret);
    }

    public static RfcSystem of(Call call, Secret secret) {
        RfcBackend.OF_PROCESS.settle(call);
        RfcSystems known = call.connection().get(RfcSystems.class, RfcSystems::new);
        known.guard = call.statement().get(LogonGuard.class, () -> new LogonGuard(CONNECTIONS));
        known.callTimeout = Duration.ofSeconds(call.setting(TIMEOUT));
        Destination destination = Destination.of(RfcSecret.logon(secret), IniFile.of(call));
        StatementTraces.traceRfc(call, destination.traceLevel());
        return known.systems.computeIfAbsent(
                destination, _ -> new RfcSystem(destination, known::open, Timeouts.DEFAULT));
    }

    private RfcConnection open(Destination destination, Timeouts timeouts) {
        return guard.open(destination, timeouts.withCall(callTimeout));
    }
}
