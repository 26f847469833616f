package io.spile.connectors.odp;

import io.spile.rfc.AbapException;
import io.spile.rfc.AbapFailure;
import io.spile.rfc.Call;
import io.spile.rfc.FunctionDescription;
import io.spile.rfc.RfcConnection;
import io.spile.rfc.Structure;
import io.spile.spi.scan.SourceException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Calls ODP modules on one connection. They report most errors in ET_RETURN, in a call that has succeeded.
 *
 * @param subject what the calls are about, for messages
 */
record Caller(OdpSystem odp, RfcConnection connection, String subject) {
    private static final String SUBSCRIBER_TYPE = "I_SUBSCRIBER_TYPE";
    private static final Set<String> ERROR_TYPES = Set.of("E", "A", "X");
    private static final List<String> SIGNS_OF_THE_BLOCK = List.of("3635619", "unknown caller", "call rejected");
    private static final String OTHER_ROUTE = "Use ODP over OData (odp_odata_read), which SAP permits";

    /** Adds Spile's subscriber type where the module takes one and the arguments have none. */
    Structure call(OdpModule module, Map<String, ?> arguments) {
        FunctionDescription function = odp.rfc().describe(connection, module.sapName());
        Call call = Call.of(function);
        if (function.parameter(SUBSCRIBER_TYPE).isPresent()) {
            call = call.with(SUBSCRIBER_TYPE, odp.subscriberType());
        }
        for (Map.Entry<String, ?> argument : arguments.entrySet()) {
            call = call.with(argument.getKey(), argument.getValue());
        }
        Structure reply;
        try {
            reply = connection.call(call);
        } catch (AbapException | AbapFailure e) {
            explainRejection(String.valueOf(e.getMessage()));
            throw e;
        }
        String errors = reply.has("ET_RETURN") ? errors(reply.table("ET_RETURN")) : "";
        if (!errors.isEmpty()) {
            String message = "%s on %s failed for %s: %s"
                    .formatted(module.sapName(), odp.rfc().name(), subject, errors);
            explainRejection(message);
            throw new OdpRefusal(message);
        }
        return reply;
    }

    private static String errors(List<Structure> messages) {
        return messages.stream()
                .filter(message -> ERROR_TYPES.contains(message.text("TYPE")))
                .map(message ->
                        "%s (%s %s)".formatted(message.text("MESSAGE"), message.text("ID"), message.text("NUMBER")))
                .collect(Collectors.joining("; "));
    }

    private void explainRejection(String message) {
        String words = message.toLowerCase(Locale.ROOT);
        if (SIGNS_OF_THE_BLOCK.stream().anyMatch(words::contains)) {
            throw new SourceException(
                    message + ". SAP does not permit ODP over RFC to third parties (SAP Note 3255746),"
                            + " and this system blocks it. " + OTHER_ROUTE);
        }
        if (words.contains("subscriber type")) {
            throw new SourceException(message + ". Spile calls as the subscriber type " + odp.subscriberType()
                    + ". A system may know only SAP's own types, since SAP does not permit ODP over RFC to third"
                    + " parties (SAP Note 3255746). " + OTHER_ROUTE);
        }
    }
}
