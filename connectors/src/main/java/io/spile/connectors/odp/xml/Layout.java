package io.spile.connectors.odp.xml;

import io.spile.connectors.table.field.TableField;
import io.spile.spi.scan.ColumnType;
import java.util.List;

/**
 * What to take from the records of a package.
 *
 * @param subject the provider and its system, for messages
 * @param key the names of the fields by which a message tells a record
 */
public record Layout(String subject, List<Output> outputs, List<String> key, boolean invalidAsNull) {
    /** @param required whether a record without this field is an error, and not a NULL */
    public record Output(TableField field, ColumnType type, boolean required) {}

    public Layout {
        outputs = List.copyOf(outputs);
        key = List.copyOf(key);
    }

    public Layout project(List<Integer> positions) {
        return new Layout(subject, positions.stream().map(outputs::get).toList(), key, invalidAsNull);
    }
}
