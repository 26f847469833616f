package io.spile.load.resource;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spile.connectors.odp.Owner;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a resource remembers between runs. It holds no credential. */
public record State(Map<String, String> values) {
    public static final State NONE = new State(Map.of());
    private static final String VERSION_KEY = "version";
    private static final String VERSION = "1";
    static final String FORMAT_OF = "format_of_";
    static final String CURSOR = "cursor";
    static final String POINTER = "pointer";
    static final String TOKEN = "delta_token";
    static final String OWNER = "owner";

    public State {
        values = Map.copyOf(values);
    }

    public static State parse(String json) {
        Map<String, String> values = new HashMap<>();
        try {
            new ObjectMapper()
                    .readTree(json)
                    .properties()
                    .forEach(
                            entry -> values.put(entry.getKey(), entry.getValue().asText()));
        } catch (JsonProcessingException e) {
            throw new StaleStateException("The stored state is damaged");
        }
        if (!VERSION.equals(values.remove(VERSION_KEY))) {
            throw new StaleStateException("The stored state is damaged, or is that of a later release of Spile");
        }
        return new State(values);
    }

    /** An object of texts, and the version of this format. */
    public String toJson() {
        ObjectNode json = JsonNodeFactory.instance.objectNode().put(VERSION_KEY, Integer.parseInt(VERSION));
        new TreeMap<>(values).forEach(json::put);
        return json.toString();
    }

    public Optional<String> get(String key) {
        return Optional.ofNullable(values.get(key));
    }

    public State with(String key, String value) {
        Map<String, String> more = new HashMap<>(values);
        more.put(key, value);
        return new State(more);
    }

    public State with(String key, Optional<String> value) {
        return value.map(text -> with(key, text)).orElse(this);
    }

    /** With the claim on a subscription that another state has, which outlasts any position. */
    public State withClaimOf(State other) {
        // A state of release 0.1.0 has no id, but shows that its destination has had a subscription.
        boolean hadOne = Stream.of(POINTER, TOKEN).anyMatch(other.values::containsKey);
        return with(
                OWNER,
                other.get(OWNER).or(() -> get(OWNER)).or(() -> hadOne ? Optional.of(Owner.newId()) : Optional.empty()));
    }

    public boolean hasCursor() {
        return values.containsKey(CURSOR);
    }

    /** Whether a cursor or a delta goes on from here. */
    public boolean hasPosition() {
        return Stream.of(CURSOR, POINTER, TOKEN).anyMatch(values::containsKey);
    }
}
