package io.spile.sql.plan;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;

/** Reads what DuckDB says in JSON. */
final class Json {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private Json() {}

    /** A tree that is nested too deeply for Jackson comes as one without children, in which there is nothing to do. */
    static JsonNode read(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (JsonProcessingException tooDeep) {
            return MAPPER.missingNode();
        }
    }

    static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    static boolean is(JsonNode node, String field, String... values) {
        return List.of(values).contains(node.path(field).asText());
    }
}
