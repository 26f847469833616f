package io.spile.spark.origin;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.spile.sources.odp.Filter;
import io.spile.sources.scan.SourceException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The option {@code filters}: SAP's ranges as JSON. */
final class OdpFilters {
    private static final String SHAPE = "The option filters is a JSON list of objects with the texts "
            + String.join(", ", Filter.KEYS) + ", such as [{\"FIELDNAME\": \"CARRID\", \"LOW\": \"LH\"}]";

    private OdpFilters() {}

    static List<Filter> parse(String json) {
        try (JsonParser parser = new JsonFactory().createParser(json)) {
            require(parser.nextToken() == JsonToken.START_ARRAY);
            List<Filter> filters = new ArrayList<>();
            while (parser.nextToken() == JsonToken.START_OBJECT) {
                filters.add(filter(parser));
            }
            require(parser.currentToken() == JsonToken.END_ARRAY && parser.nextToken() == null);
            return filters;
        } catch (IOException e) {
            throw new SourceException(SHAPE, e);
        }
    }

    private static Filter filter(JsonParser parser) throws IOException {
        Map<String, String> range = new HashMap<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = parser.currentName().toUpperCase(Locale.ROOT);
            require(Filter.KEYS.contains(key) && parser.nextToken() == JsonToken.VALUE_STRING);
            require(range.put(key, parser.getText()) == null);
        }
        return Filter.of(range);
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new SourceException(SHAPE);
        }
    }
}
