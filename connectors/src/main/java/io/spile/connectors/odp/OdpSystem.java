package io.spile.connectors.odp;

import io.spile.connectors.rfc.ReadConnections;
import io.spile.connectors.rfc.SystemIdentity;
import io.spile.rfc.Languages;
import io.spile.rfc.RfcSystem;
import io.spile.rfc.Structure;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * The providers of an SAP system. Each method logs on and off again.
 *
 * @param subscriberType the kind of consumer that Spile says it is
 */
public record OdpSystem(RfcSystem rfc, String subscriberType) {
    public static final String DEFAULT_SUBSCRIBER_TYPE = "SPILE";

    public record Context(String name, String text, String release) {}

    /** @param semantics a letter, such as F for facts */
    public record Entry(String name, String text, String semantics) {}

    public OdpSystem {
        subscriberType = ProviderName.exact("subscriber type", subscriberType).toUpperCase(Locale.ROOT);
    }

    public String identity() {
        return SystemIdentity.of(rfc).text();
    }

    public List<Context> contexts() {
        return call("the list of contexts", OdpModule.CONTEXT_GET_LIST, Map.of()).table("ET_CONTEXT").stream()
                .map(row -> new Context(row.text("CONTEXT"), row.text("DESCRIPTION"), row.text("RELEASE")))
                .toList();
    }

    /** @param pattern {@code *} stands for any run of characters */
    public List<Entry> providers(String context, String pattern) {
        Map<String, String> arguments = Map.of(
                "I_CONTEXT", context.strip().toUpperCase(Locale.ROOT),
                "I_SEARCH_PATTERN", pattern.strip().toUpperCase(Locale.ROOT),
                "I_LANGU", language());
        return call("the context " + context, OdpModule.ODP_GET_LIST, arguments).table("ET_NODES").stream()
                .filter(row -> !row.flag("IS_FOLDER"))
                .map(row -> new Entry(row.text("NODENAME"), row.text("DESCRIPTION"), row.text("SEMANTICS")))
                .toList();
    }

    public Provider describe(ProviderName name) {
        Map<String, Object> arguments = Map.of(
                "I_CONTEXT",
                name.context(),
                "I_ODPNAME",
                name.name(),
                "IT_LANGU",
                List.of(Map.of("LANGU", language())));
        try {
            return new Provider(name, call(name.toString(), OdpModule.ODP_GET_DETAIL, arguments));
        } catch (OdpRefusal e) {
            throw new OdpRefusal(
                    e.getMessage() + ". sap_odp_show lists the providers, whose names mostly end in $ and a letter");
        }
    }

    /** A UTC time, as the number {@code YYYYMMDDhhmmss.fffffff}. */
    public BigDecimal lastModified(ProviderName name) {
        Map<String, Object> arguments =
                Map.of("I_CONTEXT", name.context(), "IT_ODP", List.of(Map.of("ODPNAME", name.name())));
        return call(name.toString(), OdpModule.ODP_GET_LAST_MODIF, arguments).decimal("E_LAST_MODIFIED");
    }

    Structure call(String subject, OdpModule module, Map<String, ?> arguments) {
        try (ReadConnections connections = new ReadConnections(rfc, 1)) {
            return with(connections, subject, caller -> caller.call(module, arguments));
        }
    }

    /** The work is repeated if its connection breaks, so it must be safe to repeat at any point. */
    <T> T with(ReadConnections connections, String subject, Function<Caller, T> work) {
        return connections.with(connection -> work.apply(new Caller(this, connection, subject)));
    }

    private String language() {
        return Languages.key(rfc.destination().language());
    }
}
