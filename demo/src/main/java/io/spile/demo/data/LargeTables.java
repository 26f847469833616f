package io.spile.demo.data;

import static io.spile.demo.data.Expressions.date;
import static io.spile.demo.data.Expressions.digits;
import static io.spile.demo.data.Expressions.oneOf;
import static io.spile.demo.dictionary.Attribute.REF_FIELD;
import static io.spile.demo.dictionary.DataType.CHAR;
import static io.spile.demo.dictionary.DataType.CUKY;
import static io.spile.demo.dictionary.DataType.CURR;
import static io.spile.demo.dictionary.DataType.DATS;
import static io.spile.demo.dictionary.DataType.DEC;
import static io.spile.demo.dictionary.DataType.INT4;
import static io.spile.demo.dictionary.DataType.NUMC;
import static io.spile.demo.dictionary.DataType.TIMS;
import static io.spile.demo.dictionary.TableField.field;

import io.spile.demo.data.Expressions.Column;
import io.spile.demo.database.Content;
import io.spile.demo.database.Database;
import io.spile.demo.dictionary.TableDefinition;
import io.spile.demo.dictionary.TableKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The tables for benchmarks. DuckDB computes them from the row number {@code i}, and no value overflows any slot. */
final class LargeTables {
    private static final String CLIENT = "'" + DemoTables.CLIENT + "'";
    private static final String CURRENCY = oneOf("i // 1000", "EUR", "USD", "JPY", "SGD");
    private static final int KINDS_OF_FILLER = 10;

    private LargeTables() {}

    static void addTo(Database database) {
        addNarrow(database, "ZNARROW", "A million flights", 1_000_000);
        addNarrow(database, "ZNARROW10", "Ten million flights", 10_000_000);
        add(
                database,
                "ZMEDIUM",
                "55 columns that fit one line",
                164_673,
                55,
                List.of(
                        new Column(
                                field("DOCUMENT", CHAR, 10, "Document Number").asKey(),
                                "(4500000000 + i // 9 * 3)::VARCHAR"),
                        new Column(field("ITEM", NUMC, 5, "Item").asKey(), digits("i % 9 * 10 + 10", 5))));
        add(
                database,
                "ZWIDE",
                "400 columns",
                100_000,
                400,
                List.of(
                        new Column(
                                field("BUKRS", CHAR, 4, "Company Code").asKey(), "(1000 + i // 25000 * 1000)::VARCHAR"),
                        new Column(
                                field("BELNR", CHAR, 10, "Document Number").asKey(),
                                digits("100000000 + i % 25000 // 10", 10)),
                        new Column(field("GJAHR", NUMC, 4, "Fiscal Year").asKey(), "(2025 + i % 10 // 5)::VARCHAR"),
                        new Column(field("BUZEI", NUMC, 3, "Line Item").asKey(), digits("i % 5 + 1", 3))));
    }

    /** Each airline has 100 connections, and each connection 500 flights. */
    private static void addNarrow(Database database, String name, String text, long rows) {
        List<String> columns = List.of(
                CLIENT,
                "chr((65 + i // 1300000)::INTEGER) || chr((65 + i // 50000 % 26)::INTEGER)",
                "(1000 + i // 500 % 100 * 17)::VARCHAR",
                date("i % 500"),
                "9900 + i * 7919 % 190000",
                CURRENCY,
                oneOf("i * 7", "747-400", "A340-600", "A380-800", "767-300", "A321-200"),
                "280 + i * 7 % 5 * 40",
                "i * 31 % 281",
                "i * 104729 % 50000000",
                "22 + i % 3 * 4",
                "i * 17 % 23",
                "10 + i % 2 * 10",
                "i * 13 % 11");
        database.define(
                TableDefinition.of(name, TableKind.TRANSP, text, FlightFields.SFLIGHT),
                new Content.Computed(rows, columns));
    }

    private static void add(Database database, String name, String text, long rows, int width, List<Column> key) {
        List<Column> columns = new ArrayList<>();
        columns.add(new Column(FlightFields.CLIENT, CLIENT));
        columns.addAll(key);
        columns.add(new Column(field("WAERS", CUKY, "Currency Key"), CURRENCY));
        while (columns.size() < width) {
            columns.add(filler(columns.size() + 1));
        }
        Expressions.define(database, name, text, rows, columns);
    }

    /** The mix of a typical application table: mostly short codes and flags, and many fields that are often empty. */
    private static Column filler(int position) {
        String name = String.format(Locale.ROOT, "F%03d", position);
        String n = "(i * %s + %s)".formatted(7919 + 2 * position, position);
        return switch (position % KINDS_OF_FILLER) {
            case 0 -> new Column(field(name, CHAR, 1, "Flag"), oneOf(n, "X", "", ""));
            case 1 -> new Column(field(name, CHAR, 4, "Code"), oneOf(n, "0001", "1000", "KR", "SA", "ZZ01", "", ""));
            case 2 ->
                new Column(
                        field(name, CHAR, 16, "Text"), "if(%s %% 3 = 0, '', 'Item ' || %s %% 99991)".formatted(n, n));
            case 3 -> new Column(field(name, NUMC, 6, "Number"), digits(n + " % 99991", 6));
            case 4 ->
                new Column(
                        field(name, DATS, "Date"), "if(%s %% 7 = 0, '00000000', %s)".formatted(n, date(n + " % 701")));
            case 5 ->
                new Column(field(name, CURR, 13, 2, "Amount").with(REF_FIELD, "WAERS"), n + " % 9999991 - 999999");
            case 6 -> new Column(field(name, INT4, "Count"), n + " % 10007");
            case 7 ->
                new Column(field(name, TIMS, "Time"), digits("%s %% 23 * 10000 + %s %% 59 * 101".formatted(n, n), 6));
            case 8 -> new Column(field(name, DEC, 9, 3, "Rate"), n + " % 100003");
            default -> new Column(field(name, CHAR, 2, "Category"), oneOf(n, "01", "40", "50", "", "", "", ""));
        };
    }
}
