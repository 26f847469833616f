package io.spile.sql.table;

import static io.spile.duckdb.SqlText.literal;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A field of one dictionary type, with the values on which a condition in SAP and one in SQL are likeliest to differ.
 *
 * @param sapType the type, then its length, decimals and conversion exit as far as it has them
 * @param stored what SAP may hold, beside NULL
 * @param initial what a NULL reads as
 * @param meaning a stored value in SQL
 * @param others more constants to compare with
 */
record AwkwardField(
        String name,
        String sapType,
        String sqlType,
        List<String> stored,
        String initial,
        UnaryOperator<String> meaning,
        List<String> others) {
    static final AwkwardField CHAR = text(
            "C",
            "CHAR 9",
            "",
            ",LH,lh, LH,LH\t,O'N,Left door,{a},a|b,50%,a_b,#,Ü,😀,Ａ,A OR (B",
            "'LH ',' ','Left door too long','L','Left'");
    static final AwkwardField NUMC = text("N", "NUMC 4", "0000", "0000,0400,9999,,4 A", "'400','00400','A','04'");
    static final AwkwardField DATS = date("D", "DATS", "00000000,,00010101,19700101,20240229,99991231");
    static final AwkwardField TIMS = time("M", "TIMS", "000000,,090503,235959,240000");
    static final AwkwardField INT1 = number("B", "INT1", "SMALLINT", "0,1,200,255", "-1,256,1.5");
    static final AwkwardField INT4 = number("I", "INT4", "BIGINT", "0,-42,7,2147483647", "2147483648,6.5,1e3");
    static final AwkwardField DEC =
            number("P", "DEC 7 2", "DECIMAL(7,2)", "0.00,-1.25,1.25,999.99", "1.251,-0.001,100000,1,1.25::DOUBLE");
    static final AwkwardField RAW = new AwkwardField(
            "X",
            "RAW 2",
            "BLOB",
            list("0000,00FF,2720,FF00"),
            "0000",
            hex -> "unhex('" + hex + "')",
            list("unhex('FF'),unhex('00FF00'),''::BLOB"));

    /** These three hold only what SQL can read as an integer. */
    static final AwkwardField YEAR = text("Y", "NUMC 4", "0000", "0000,0042,2026,9999", "");

    static final AwkwardField ALPHA = text("Z", "CHAR 6 0 ALPHA", "", "000000,000042,42,0042,002026,180000,7", "");
    static final AwkwardField CODE = text("K", "CHAR 4", "", "0042,42,2026,9999", "");

    static final List<AwkwardField> OF_EVERY_TYPE = List.of(
            CHAR,
            NUMC,
            DATS,
            TIMS,
            INT1,
            INT4,
            DEC,
            RAW,
            text("PERIOD", "ACCP", "", ",000000,202601", "'2026'"),
            text("CURRENCY", "CUKY", "", ",EUR", "'eur'"),
            text("MEASURE", "UNIT 3", "", ",%", "'%%%%'"),
            text("TONGUE", "LANG", "", ",E", "'EN'"),
            text("TENANT", "CLNT", "", ",001", "'1'"),
            text("S", "SSTR 5", "", ",a,a b,Ü", "'a ',' ','too long'"),
            date("DN", "DATN", "00000000,00010101,20240229"),
            time("MN", "TIMN", "000000,090503"),
            number("I2", "INT2", "SMALLINT", "0,-32768,32767", "32768"),
            number("I8", "INT8", "BIGINT", "0,-9223372036854775808,9223372036854775807", "9223372036854775808"),
            number("AMOUNT", "CURR 9 2", "DECIMAL(9,2)", "0.00,-0.01", "0.001"),
            number("Q", "QUAN 9 3", "DECIMAL(9,3)", "0.000,1.500", "1.5"),
            new AwkwardField(
                    "U",
                    "UTCL",
                    "TIMESTAMP",
                    list(",0001-01-01 00:00:00.0000000,2026-01-15 14:30:00.0000000,2026-01-15 14:30:00.1234567"),
                    "",
                    stamp -> stamp.isEmpty() ? "NULL::TIMESTAMP" : "TIMESTAMP " + literal(stamp.substring(0, 26)),
                    list("DATE '2026-01-15',TIMESTAMP '1582-10-10',TIMESTAMP 'infinity'")));

    List<String> constants() {
        return Stream.concat(stored.stream().map(meaning), others.stream()).toList();
    }

    boolean isText() {
        return sqlType.equals("VARCHAR");
    }

    /** @param value null for the database's NULL */
    String inSql(String value) {
        return "CAST(" + meaning.apply(value == null ? initial : value) + " AS " + sqlType + ")";
    }

    private static AwkwardField text(String name, String sapType, String initial, String stored, String others) {
        return new AwkwardField(name, sapType, "VARCHAR", list(stored), initial, text -> literal(text), list(others));
    }

    private static AwkwardField number(String name, String sapType, String sqlType, String stored, String others) {
        return new AwkwardField(name, sapType, sqlType, list(stored), "0", digits -> digits, list(others));
    }

    private static AwkwardField date(String name, String sapType, String stored) {
        return new AwkwardField(
                name,
                sapType,
                "DATE",
                list(stored),
                "",
                date -> date.matches("0*")
                        ? "NULL::DATE"
                        : "DATE " + literal(date.replaceFirst("(....)(..)", "$1-$2-")),
                list("DATE '1582-10-10',DATE '10000-01-01',DATE 'infinity',TIMESTAMP '1970-01-01 00:00:01'"));
    }

    private static AwkwardField time(String name, String sapType, String stored) {
        return new AwkwardField(
                name,
                sapType,
                "TIME",
                list(stored),
                "000000",
                time -> time.isEmpty() ? "NULL::TIME" : "TIME " + literal(time.replaceFirst("(..)(..)", "$1:$2:")),
                list("TIME '09:05:03.5',TIME '00:00:00.000001',TIME '23:59:59.9'"));
    }

    private static List<String> list(String commaSeparated) {
        return commaSeparated.isEmpty() ? List.of() : List.of(commaSeparated.split(",", -1));
    }
}
