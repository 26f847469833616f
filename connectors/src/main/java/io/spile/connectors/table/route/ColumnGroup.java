package io.spile.connectors.table.route;

import io.spile.connectors.table.field.TableField;
import java.util.Comparator;
import java.util.List;

/** The fields of one call. They are in dictionary order, because some systems answer in it whatever was asked. */
public record ColumnGroup(Route route, List<TableField> fields) {
    public ColumnGroup {
        fields = fields.stream()
                .distinct()
                .sorted(Comparator.comparingInt(TableField::index))
                .toList();
    }
}
