package io.spile.connectors.odp;

import io.spile.spi.scan.SourceException;
import java.io.Serializable;
import java.util.Locale;
import java.util.Map;

/** A provider in its context, such as {@code ZSBOOK$E} in {@code ABAP_CDS}. */
public record ProviderName(String context, String name) implements Serializable {
    public ProviderName {
        context = exact("context", context).toUpperCase(Locale.ROOT);
        name = exact("provider", name).toUpperCase(Locale.ROOT);
    }

    /** SAP's lists take a blank or a pattern for "any", and would then give the requests of others. */
    static String exact(String what, String text) {
        if (text.isBlank() || text.contains("*") || text.contains("+")) {
            throw new SourceException("An ODP " + what + " needs a name without * or +, and not '" + text + "'");
        }
        return text.strip();
    }

    /** Without the {@code $} and the letter of the semantics. */
    String bareName() {
        return name.replaceFirst("(?<=.)\\$.$", "");
    }

    Map<String, Object> arguments() {
        return Map.of("I_CONTEXT", context, "I_ODPNAME", name);
    }

    @Override
    public String toString() {
        return "ODP " + name + " in " + context;
    }
}
