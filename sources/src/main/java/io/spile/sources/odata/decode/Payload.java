package io.spile.sources.odata.decode;

import io.spile.sources.odata.model.Version;
import java.util.List;
import java.util.Map;

/**
 * What to expect in the pages of one read.
 *
 * @param isSingle whether the address names one entity, and no collection
 * @param isLenient whether a value that its type cannot hold becomes NULL
 */
public record Payload(Version version, Shape.Fields entity, boolean isSingle, boolean isLenient) {
    public List<Shape.Field> fields() {
        return entity.fields();
    }

    /** The headers that ask for it. */
    public Map<String, String> headers() {
        return version == Version.V2
                ? Map.of("Accept", "application/json", "MaxDataServiceVersion", "2.0")
                : Map.of(
                        "Accept",
                        "application/json;odata.metadata=minimal;IEEE754Compatible=true",
                        "OData-MaxVersion",
                        "4.0");
    }
}
