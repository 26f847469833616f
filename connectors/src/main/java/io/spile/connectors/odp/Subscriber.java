package io.spile.connectors.odp;

import java.util.HashMap;
import java.util.Map;

/**
 * A consumer of one provider. With the subscriber type, this is what SAP keeps a delta position for.
 *
 * @param name the consuming system
 * @param process the pipeline in that system
 */
public record Subscriber(String name, String process, ProviderName provider) {
    public static final String SPILE = "SPILE";

    public Subscriber {
        name = ProviderName.exact("subscriber", name);
        process = ProviderName.exact("subscriber process", process);
    }

    public static Subscriber of(String process, ProviderName provider) {
        return new Subscriber(SPILE, process, provider);
    }

    /** A map to which a call may add more. */
    Map<String, Object> arguments() {
        Map<String, Object> arguments = new HashMap<>(provider.arguments());
        arguments.put("I_SUBSCRIBER_NAME", name);
        arguments.put("I_SUBSCRIBER_PROCESS", process);
        return arguments;
    }

    @Override
    public String toString() {
        return "the subscriber process " + process + " of " + provider;
    }
}
