package io.spile.gateway;

import io.spile.connectors.hana.HanaException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;
import org.slf4j.event.Level;

/** A line for each request. Arguments and error messages may hold data, so neither is in it. */
record RequestLog(Level least, Consumer<String> lines) {
    void succeeded(Exchange exchange) {
        write(Level.INFO, exchange, "200 rows=" + exchange.rows());
    }

    void failed(Exchange exchange, Refusal refusal, boolean brokenOff) {
        String cause = switch (refusal.getCause()) {
            case null -> "";
            case HanaException hana -> " hana=" + hana.reason() + "/" + hana.code();
            case Throwable other -> " cause=" + other.getClass().getName();
        };
        Level level = brokenOff || refusal.status >= 500 ? Level.ERROR : Level.WARN;
        write(level, exchange, (brokenOff ? "broken-off" : String.valueOf(refusal.status)) + cause);
    }

    private void write(Level level, Exchange exchange, String outcome) {
        if (level.toInt() >= least.toInt()) {
            lines.accept(Instant.now().truncatedTo(ChronoUnit.MILLIS) + " " + level + " " + exchange.summary() + " "
                    + outcome + " ms=" + exchange.elapsed().toMillis());
        }
    }
}
