package io.spile.demo.data;

import static io.spile.demo.data.Expressions.date;
import static io.spile.demo.data.Expressions.digits;
import static io.spile.demo.data.Expressions.oneOf;
import static io.spile.demo.dictionary.Attribute.CHECK_TABLE;
import static io.spile.demo.dictionary.Attribute.CONVERSION_EXIT;
import static io.spile.demo.dictionary.Attribute.REF_FIELD;
import static io.spile.demo.dictionary.DataType.CHAR;
import static io.spile.demo.dictionary.DataType.CLNT;
import static io.spile.demo.dictionary.DataType.CUKY;
import static io.spile.demo.dictionary.DataType.CURR;
import static io.spile.demo.dictionary.DataType.DATS;
import static io.spile.demo.dictionary.DataType.NUMC;
import static io.spile.demo.dictionary.TableField.field;

import io.spile.demo.data.Expressions.Column;
import io.spile.demo.database.Database;
import io.spile.demo.dictionary.TableField;
import java.util.List;

/**
 * ZLEDGER and ZLEDGER10, the benchmark tables with ACDOCA's key. Their first four key fields never vary, which is the
 * worst case for a reader that pages by key.
 */
final class LedgerTables {
    /** A number range, which holds the rows from one percentage of the table up to another. */
    private record Range(String prefix, String documentType, int fromPercent, int toPercent) {}

    private static final List<Range> RANGES = List.of(
            new Range("01", "SA", 0, 12),
            new Range("18", "DR", 12, 42),
            new Range("49", "WA", 42, 64),
            new Range("51", "RE", 64, 72),
            new Range("90", "RV", 72, 94),
            new Range("A0", "CO", 94, 100));

    /** Every sixteen rows are four documents, of four, two, six and four lines. */
    private static final String DOCUMENT = "(i // 16 * 4 + [0,0,0,0,1,1,2,2,2,2,2,2,3,3,3,3][1 + i % 16])";

    private static final String LINE = "[1,2,3,4,1,2,1,2,3,4,5,6,1,2,3,4][1 + i % 16]";
    private static final int MEAN_LINES = 4;
    private static final int DAYS = 365;

    private LedgerTables() {}

    static void addTo(Database database) {
        add(database, "ZLEDGER", "A million journal lines", 1_000_000);
        add(database, "ZLEDGER10", "Ten million journal lines", 10_000_000);
    }

    private static void add(Database database, String name, String text, long rows) {
        String range = "(1 + %s)"
                .formatted(String.join(
                        " + ",
                        RANGES.stream()
                                .map(each -> "(i >= %s)::INTEGER".formatted(rows * each.toPercent() / 100))
                                .toList()));
        long documents = rows / MEAN_LINES;
        List<Long> starts = RANGES.stream()
                .map(each -> documents * each.fromPercent() / 100)
                .toList();
        List<Long> sizes = RANGES.stream()
                .map(each -> documents * (each.toPercent() - each.fromPercent()) / 100)
                .toList();
        String place = "(%s - %s[%s])".formatted(DOCUMENT, starts, range);
        String day = "%s * %s // %s[%s]".formatted(place, DAYS, sizes, range);
        String[] types = RANGES.stream().map(Range::documentType).toArray(String[]::new);
        List<Column> columns = List.of(
                new Column(
                        field("RCLNT", CLNT, "Client").asKey().with(CHECK_TABLE, "T000"),
                        "'" + DemoTables.CLIENT + "'"),
                new Column(alpha("RLDNR", 2, "Ledger").asKey(), "'0L'"),
                new Column(field("RBUKRS", CHAR, 4, "Company Code").asKey(), "'1000'"),
                new Column(field("GJAHR", NUMC, 4, "Fiscal Year").asKey(), "'2025'"),
                new Column(alpha("BELNR", 10, "Document Number").asKey(), documentNumber(range, place)),
                new Column(field("DOCLN", CHAR, 6, "Line Item").asKey(), digits(LINE, 6)),
                new Column(alpha("RACCT", 10, "Account Number"), digits("100000 + i * 7919 % 83 * 5000", 10)),
                new Column(alpha("RCNTR", 10, "Cost Center"), oneOf("i * 7", "0000001000", "0000004100", "")),
                new Column(field("RHCUR", CUKY, "Company Code Currency"), "'EUR'"),
                new Column(
                        field("HSL", CURR, 17, 2, "Amount in Company Code Currency")
                                .with(REF_FIELD, "RHCUR"),
                        "(1 + i // 2 * 104729 % 5000000) * (1 - i % 2 * 2)"),
                new Column(field("DRCRK", CHAR, 1, "Debit/Credit Indicator"), oneOf("i", "S", "H")),
                new Column(field("BUDAT", DATS, "Posting Date"), date(day)),
                new Column(field("BLART", CHAR, 2, "Document Type"), oneOf(range + " - 1", types)),
                new Column(field("SGTXT", CHAR, 50, "Item Text"), "if(i % 3 = 0, 'Item ' || i % 99991, '')"));
        Expressions.define(database, name, text, rows, columns);
    }

    /** Numbers are lost singly, by the dozen and by the hundred. The last range counts in digits and letters. */
    private static String documentNumber(String range, String place) {
        String number = "(1 + %1$s + %1$s // 7 + %1$s // 450 * 12 + %1$s // 9001 * 700)".formatted(place);
        String[] prefixes = RANGES.stream().map(Range::prefix).toArray(String[]::new);
        return "%s || to_base(%s, if(%s = %s, 36, 10), 8)"
                .formatted(oneOf(range + " - 1", prefixes), number, range, RANGES.size());
    }

    private static TableField alpha(String name, int length, String text) {
        return field(name, CHAR, length, text).with(CONVERSION_EXIT, "ALPHA");
    }
}
