package io.spile.connectors.odp;

import io.spile.connectors.table.field.TableField;
import io.spile.rfc.Structure;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A provider as SAP describes it.
 *
 * @param detail the reply of RODPS_REPL_ODP_GET_DETAIL
 */
public record Provider(ProviderName name, Structure detail) {
    static final String BOOKKEEPING_PREFIX = "ODQ_";

    /** The fields that tell one row from another. In a cube these are all its characteristics. */
    public List<String> key() {
        return fields().stream().filter(TableField::key).map(TableField::name).toList();
    }

    /** The fields that a record can have, without the ODQ_ ones. */
    public List<TableField> fields() {
        List<Structure> rows = detail.table("ET_FIELDS").stream()
                .filter(row -> !row.flag("SELONLY") && !row.text("NAME").startsWith(BOOKKEEPING_PREFIX))
                .toList();
        return IntStream.range(0, rows.size())
                .mapToObj(index -> field(index, rows.get(index)))
                .toList();
    }

    private static TableField field(int index, Structure row) {
        return new TableField(
                index,
                row.text("NAME"),
                row.text("TYPE"),
                row.integer("LENGTH"),
                row.integer("DECIMALS"),
                row.flag("KEYFLAG"),
                row.text("CONVEXIT"),
                "",
                row.text("REFFIELD"));
    }
}
