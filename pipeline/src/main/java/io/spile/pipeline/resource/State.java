package io.spile.pipeline.resource;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What a resource remembers between runs. It holds no credential. */
public record State(Map<String, String> values) {
    public static final State NONE = new State(Map.of());
    private static final String VERSION_KEY = "version";
    private static final String VERSION = "1";
    private static final String ORIGIN = "origin";
    private static final String MERGE_KEY = "merge_key";
    private static final String SEPARATOR = ", ";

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
            throw new StaleState("The stored state is damaged");
        }
        if (!VERSION.equals(values.remove(VERSION_KEY))) {
            throw new StaleState("The stored state is damaged, or is that of a later release of Spile");
        }
        return new State(values);
    }

    static State of(Origin origin, Disposition disposition) {
        State state = NONE.with(ORIGIN, origin.text());
        return disposition.key().isEmpty() ? state : state.with(MERGE_KEY, String.join(SEPARATOR, disposition.key()));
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

    /** The position under a key, if there is one. */
    Optional<String> position(String key, Origin origin, Disposition disposition) {
        if (values.containsKey(key) && origin.spellings().noneMatch(text -> text.equals(values.get(ORIGIN)))) {
            throw new StaleState("The table holds " + values.get(ORIGIN) + ", and cannot go on with " + origin.text());
        }
        get(MERGE_KEY).ifPresent(before -> refuseCoarser(before, disposition));
        return get(key);
    }

    /** A few changes seldom show that a key repeats, yet each would take the place of all old rows that share it. */
    private static void refuseCoarser(String before, Disposition disposition) {
        String now = String.join(SEPARATOR, disposition.key());
        boolean isUnique =
                disposition instanceof Disposition.Merge merge && merge.repeats() == Disposition.Repeats.IMPOSSIBLE;
        if (!now.isEmpty()
                && !isUnique
                && !List.of(now.split(SEPARATOR, -1)).containsAll(List.of(before.split(SEPARATOR, -1)))) {
            throw new StaleState("The table was merged by " + before + ", so a merge by " + now + " could lose rows");
        }
    }
}
