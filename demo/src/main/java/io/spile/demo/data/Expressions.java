package io.spile.demo.data;

import io.spile.demo.database.Content;
import io.spile.demo.database.Database;
import io.spile.demo.dictionary.TableDefinition;
import io.spile.demo.dictionary.TableField;
import io.spile.demo.dictionary.TableKind;
import java.util.List;

/** Shorthand for tables whose values DuckDB computes from the row number {@code i}. */
final class Expressions {
    record Column(TableField field, String expression) {}

    private Expressions() {}

    static void define(Database database, String name, String text, long rows, List<Column> columns) {
        List<TableField> fields = columns.stream().map(Column::field).toList();
        List<String> expressions = columns.stream().map(Column::expression).toList();
        database.define(
                TableDefinition.of(name, TableKind.TRANSP, text, fields), new Content.Computed(rows, expressions));
    }

    static String digits(String number, int length) {
        return "lpad((%s)::VARCHAR, %s, '0')".formatted(number, length);
    }

    /** So many days after 1 January 2025. */
    static String date(String days) {
        return "strftime(DATE '2025-01-01' + (%s)::INTEGER, '%%Y%%m%%d')".formatted(days);
    }

    static String oneOf(String number, String... texts) {
        return "['%s'][1 + (%s) %% %s]".formatted(String.join("', '", texts), number, texts.length);
    }
}
