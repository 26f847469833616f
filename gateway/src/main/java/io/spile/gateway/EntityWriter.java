package io.spile.gateway;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import io.spile.connectors.hana.HanaRows;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Streams rows as a JSON array of objects.
 *
 * @param typed for JSON's own types and transit, in place of Python's spelling
 * @param startsWithUpdated whether the first column is the one that comes back as {@code since}
 */
record EntityWriter(boolean typed, boolean startsWithUpdated) {
    private static final JsonFactory JSON = new JsonFactory();

    /**
     * Returns the number of rows. After a failure the stream is neither flushed nor closed.
     *
     * @param key columns in which half an emoji stays, as JSON's escape, so that no two rows become one
     */
    long write(HanaRows rows, List<String> key, OutputStream out) throws SQLException, IOException {
        List<SerializedString> names = rows.columns().stream()
                .map(column -> new SerializedString(column.name()))
                .toList();
        // No try-with-resources: closing would end the array, and a part would pass for the whole.
        JsonGenerator json = JSON.createGenerator(out);
        json.writeStartArray();
        long count = 0;
        for (; rows.next(); count++) {
            json.writeStartObject();
            for (int column = 0; column < names.size(); column++) {
                json.writeFieldName(names.get(column));
                boolean isUpdated = startsWithUpdated && column == 0;
                boolean tellsRowsApart =
                        isUpdated || key.contains(names.get(column).getValue());
                write(json, tellsRowsApart ? rows.get(column) : rows.getWithoutHalfPairs(column), isUpdated);
            }
            json.writeEndObject();
        }
        json.writeEndArray();
        json.close();
        return count;
    }

    private void write(JsonGenerator json, @Nullable Object value, boolean isUpdated) throws IOException {
        switch (value) {
            case null -> json.writeNull();
            case Long number when typed -> json.writeNumber(number);
            // Sesam takes only text and integers here, and a value cut short would not find its own rows again.
            case LocalDateTime moment when isUpdated -> json.writeString(PythonText.withAllDecimals(moment));
            case String text when !isUpdated && !typed -> json.writeString(Transit.escapedIfTagged(text));
            case Object other when isUpdated || !typed -> json.writeString(PythonText.of(other));
            case Boolean flag -> json.writeBoolean(flag);
            case Double number -> json.writeNumber(number);
            default -> json.writeString(Transit.encode(value));
        }
    }
}
