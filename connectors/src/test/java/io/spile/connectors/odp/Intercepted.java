package io.spile.connectors.odp;

import io.spile.rfc.Call;
import io.spile.rfc.Destination;
import io.spile.rfc.FunctionDescription;
import io.spile.rfc.RfcConnection;
import io.spile.rfc.RfcSystem;
import io.spile.rfc.Structure;
import io.spile.rfc.SystemAttributes;
import io.spile.rfc.Timeouts;
import io.spile.rfc.WireConnector;
import java.util.Map;
import java.util.function.BiFunction;

/** A real connection whose calls pass through a test. */
record Intercepted(RfcConnection real, BiFunction<RfcConnection, Call, Structure> calls) implements RfcConnection {
    static OdpSystem system(Map<String, String> logon, BiFunction<RfcConnection, Call, Structure> calls) {
        RfcSystem rfc = new RfcSystem(
                Destination.of(logon),
                (destination, timeouts) -> new Intercepted(new WireConnector().open(destination, timeouts), calls),
                Timeouts.DEFAULT);
        return new OdpSystem(rfc, OdpSystem.DEFAULT_SUBSCRIBER_TYPE);
    }

    @Override
    public FunctionDescription describe(String function) {
        return real.describe(function);
    }

    @Override
    public Structure call(Call call) {
        return calls.apply(real, call);
    }

    @Override
    public boolean isOpen() {
        return real.isOpen();
    }

    @Override
    public SystemAttributes attributes() {
        return real.attributes();
    }

    @Override
    public void close() {
        real.close();
    }
}
