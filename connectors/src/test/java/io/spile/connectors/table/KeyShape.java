package io.spile.connectors.table;

import static io.spile.demo.dictionary.TableField.field;

import io.spile.demo.database.Content;
import io.spile.demo.dictionary.DataType;
import io.spile.demo.dictionary.TableDefinition;
import io.spile.demo.dictionary.TableField;
import io.spile.demo.dictionary.TableKind;
import java.util.ArrayList;
import java.util.List;

/** The keys that SAP's large tables have, with rows for a table of any size. */
enum KeyShape {
    /** The first key fields tell an index nothing. Documents have four lines, and numbers from three ranges. */
    ONE_COMPANY(ledger("0", "['01', '18', '49'][1 + i * 3 // SIZE] || " + digits("i % (SIZE // 3) // 4", 8))),
    SMALL_YEARS(years(100)),
    PAGE_YEARS(years(1100)),
    LARGE_YEARS(years(5000)),
    /** From 4 rows in a year to several pages. */
    GROWING_YEARS(ledger("floor(sqrt(i // 4) / 4)::BIGINT", "'19' || " + digits("i // 4", 8))),
    /** As CDPOS: a few classes of objects, each numbered in its own way. */
    CHANGES(List.of(
            key("OBJECTCLAS", DataType.CHAR, 15, "['BELEG', 'DEBI', 'MATERIAL'][1 + i * 3 // SIZE]"),
            key(
                    "OBJECTID",
                    DataType.CHAR,
                    90,
                    "['0011000' || %s || '2026', %s, 'M-' || %s][1 + i * 3 // SIZE]"
                            .formatted(digits("i // 10", 10), digits("i // 10 * 7", 10), digits("i // 10", 6))),
            key("CHANGENR", DataType.CHAR, 10, digits("i // 5 * 13", 10)),
            key("FNAME", DataType.CHAR, 30, "['AEDAT', 'KEY', 'NAME1', 'ORT01', 'ZTERM'][1 + i % 5]"))),
    /** An object with pages of changes, and behind it thousands that have one. */
    BUSY_OBJECTS(List.of(
            key("OBJECTID", DataType.CHAR, 10, digits("CASE WHEN i % 10000 < 2000 THEN i - i % 10000 ELSE i END", 10)),
            key("CHANGENR", DataType.CHAR, 10, digits("i", 10)))),
    DAYS(List.of(
            key("WERKS", DataType.CHAR, 4, "'1000'"),
            key("SPTAG", DataType.DATS, 8, "strftime(DATE '2015-01-01' + (i // 40)::INTEGER, '%Y%m%d')"),
            key("POSNR", DataType.NUMC, 6, digits("i % 40 * 10", 6)))),
    TIMES(List.of(
            key("DATUM", DataType.DATS, 8, "'20260302'"),
            key("UZEIT", DataType.TIMS, 6, "strftime(TIMESTAMP '2026-03-02' + to_seconds(i // 2), '%H%M%S')"),
            key("POSNR", DataType.NUMC, 1, digits("i % 2", 1)))),
    GUIDS(List.of(
            key("GUID", DataType.RAW, 16, "upper(printf('%08x', i * (4294967295 // SIZE)) || md5(i::VARCHAR)[:24])"))),
    /** Rows that take three groups of columns on a classic system. */
    WIDE(
            ledger("0", "'01' || " + digits("i // 4", 8)),
            new Column(field("TEXT1", DataType.CHAR, 300, "Text"), "'a'"),
            new Column(field("TEXT2", DataType.CHAR, 300, "Text"), "'b'"),
            new Column(field("TEXT3", DataType.CHAR, 300, "Text"), "'c'"));

    /** @param value an expression of the row number {@code i} and the table's {@code SIZE} */
    private record Column(TableField field, String value) {}

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Column> columns = new ArrayList<>();

    KeyShape(List<Column> key, Column... others) {
        columns.add(key("RCLNT", DataType.CLNT, 3, "'001'"));
        columns.addAll(key);
        columns.add(new Column(field("HSL", DataType.DEC, 15, 2, "Amount"), "i"));
        columns.addAll(List.of(others));
    }

    TableDefinition definition(int size) {
        List<TableField> fields = columns.stream().map(Column::field).toList();
        return TableDefinition.of("Z" + name() + "_" + size, TableKind.TRANSP, "A large table", fields);
    }

    Content rows(int size) {
        return new Content.Computed(
                size,
                columns.stream()
                        .map(column -> column.value().replace("SIZE", Integer.toString(size)))
                        .toList());
    }

    /** Each year has two ranges of document numbers, which begin anew. */
    private static List<Column> years(int rows) {
        return ledger(
                "i // " + rows,
                "['01', '49'][1 + i %% %d * 2 // %d] || %s"
                        .formatted(rows, rows, digits("i %% %d // 4".formatted(rows), 8)));
    }

    /** ACDOCA's key. A ledger has 24 companies, and a company three years. */
    private static List<Column> ledger(String year, String document) {
        return List.of(
                key("RLDNR", DataType.CHAR, 2, "chr((65 + (%s) // 72)::INTEGER) || 'L'".formatted(year)),
                key("RBUKRS", DataType.CHAR, 4, "(1000 + (%s) // 3 %% 24 * 100)::VARCHAR".formatted(year)),
                key("GJAHR", DataType.NUMC, 4, "(2024 + (%s) %% 3)::VARCHAR".formatted(year)),
                key("BELNR", DataType.CHAR, 10, document),
                key("DOCLN", DataType.CHAR, 6, digits("i % 4 + 1", 6)));
    }

    private static Column key(String name, DataType type, int length, String value) {
        return new Column(field(name, type, length, name).asKey(), value);
    }

    private static String digits(String number, int length) {
        return "lpad((%s)::VARCHAR, %d, '0')".formatted(number, length);
    }
}
