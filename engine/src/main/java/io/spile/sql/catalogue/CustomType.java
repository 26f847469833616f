package io.spile.sql.catalogue;

import io.spile.spi.Declaration;
import java.util.List;

/** A named ENUM. */
public record CustomType(String name, String description, List<String> values) implements Declaration {
    public CustomType {
        values = List.copyOf(values);
    }
}
