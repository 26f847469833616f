package io.spile.sql.table;

import static io.spile.sql.table.AwkwardField.ALPHA;
import static io.spile.sql.table.AwkwardField.CHAR;
import static io.spile.sql.table.AwkwardField.DATS;
import static io.spile.sql.table.AwkwardField.DEC;
import static io.spile.sql.table.AwkwardField.INT4;
import static io.spile.sql.table.AwkwardField.RAW;
import static io.spile.sql.table.AwkwardField.YEAR;

import io.spile.duckdb.SqlText;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes up tables, and queries that join them. Every relation has the same columns, so that any can meet any other. */
final class RandomJoins {
    /** Above the size up to which a table is simply read. */
    static final int ROWS = 1100;

    private static final int USUAL_VALUES = 400;
    private static final List<AwkwardField> FIELDS = List.of(ALPHA, YEAR, CHAR, DATS, INT4, DEC, RAW);
    private static final Pattern SLOT = Pattern.compile("<(\\w+)(?: (\\w) (\\w))?>");

    /** In these, {@code <on a b>} is a condition between two relations, and {@code <f>} is one field throughout. */
    static final List<String> SHAPES = List.of(
            "SELECT * FROM <local> a <join> <sap> b ON <on a b>",
            "SELECT * FROM <sap> a <join> <local> b ON <on a b>",
            "SELECT a.ID, b.ID FROM <local> a JOIN <sap> b ON <on a b> AND <on b a>",
            "SELECT * FROM <local> a <join> <sap> b USING (<f>)",
            "SELECT * FROM <sap> a <join> <local> b USING (<f>, <g>)",
            "SELECT * FROM (SELECT <f>, <g> FROM <local>) NATURAL <join> <sap> b",
            "SELECT * FROM <sap> a <join> <sap> b ON <on a b> WHERE a.ID < 20",
            "SELECT a.ID, b.ID FROM <sap> a, <local> b WHERE <on a b>",
            "SELECT a.ID, b.ID FROM <local> a <outer> <sap> b ON a.ID = b.ID WHERE <on a b> OR b.ID IS NULL",
            "SELECT a.ID, b.ID, c.ID FROM <local> a <outer> <sap> b ON <on a b> <outer> <sap> c ON <on b c>",
            "SELECT a.ID, b.ID, c.ID FROM <local> a <outer> <local> b ON a.ID = b.ID + 9 <outer> <sap> c ON <on b c>",
            "SELECT a.ID, b.ID, c.ID FROM <sap> a <outer> <local> b ON <on a b>, <local> c WHERE <on a c>",
            "SELECT a.ID, b.ID, c.ID FROM <local> a <outer> (<sap> b <outer> <local> c ON <on b c>) ON <on a b>",
            "SELECT <f>, a.ID, c.ID FROM <local> a <outer> <local> b USING (<f>) <outer> <sap> c USING (<f>)",
            "SELECT count(*), sum(c.ID) FROM L a FULL JOIN L b USING (<f>), (<sap> c JOIN L d ON true) WHERE <f> = d.<f>",
            "SELECT ID FROM <sap> a WHERE <f> <not> IN (SELECT <f> FROM <local>)",
            "SELECT ID FROM <local> a WHERE <f> <not> IN (SELECT <f> FROM <sap>)",
            "SELECT ID FROM <sap> a WHERE (<f>, <g>) <not> IN (SELECT <f>, <g> FROM <local>)",
            "SELECT ID FROM <sap> a WHERE <f> = ANY (SELECT <f> FROM <local>) AND <g> IN (SELECT <g> FROM <local>)",
            "SELECT ID, <f> IN (SELECT <f> FROM <local>) AS found FROM <sap> a",
            "SELECT ID FROM <sap> a WHERE <f> = (SELECT max(<f>) FROM <local>)",
            "SELECT ID FROM <sap> a WHERE <not> EXISTS (FROM <local> b WHERE <on a b>)",
            "SELECT ID FROM <local> a WHERE <not> EXISTS (SELECT 1 FROM <sap> b WHERE <on a b> AND <on a b>)",
            "SELECT ID FROM <sap> a WHERE EXISTS (SELECT count(*) FROM <local> b WHERE <on a b>)",
            "SELECT ID FROM <local> a WHERE EXISTS (FROM <sap> b JOIN L c ON <on b c> WHERE b.ID > a.ID)",
            "SELECT ID, (SELECT min(ID) FROM <sap> b WHERE <on a b>) AS least FROM <local> a",
            "SELECT a.ID, b.ID FROM <local> a, LATERAL (FROM <sap> b WHERE <on a b> ORDER BY ID LIMIT 2) b",
            "SELECT a.ID, b.ID FROM <local> a ASOF JOIN <sap> b ON a.<f> = b.<f> AND a.ID <= b.ID",
            "SELECT a.ID, b.ID FROM (FROM L ORDER BY ID) a POSITIONAL JOIN (FROM @E ORDER BY ID) b WHERE <on a b>",
            "WITH k AS <kept> (FROM <local>) SELECT a.ID, b.ID FROM k a JOIN <sap> b ON <on a b>",
            "WITH s AS <kept> (FROM <sap>) SELECT a.ID, b.ID FROM <local> a JOIN s b ON <on a b>",
            "WITH s AS <kept> (FROM <sap>) SELECT b.ID FROM L a JOIN s b ON <on a b> UNION ALL SELECT count(*) FROM s",
            "WITH j AS <kept> (SELECT b.ID FROM <local> a JOIN <sap> b ON <on a b>) FROM j JOIN j i USING (ID)",
            "WITH RECURSIVE j AS <kept> (SELECT b.ID FROM L a JOIN <sap> b ON <on a b>),"
                    + " r(n, ID) AS (SELECT 0, 0 UNION SELECT n + 1, j.ID FROM r, j WHERE n < 2) FROM r",
            "WITH RECURSIVE r AS (SELECT 0 n, ID FROM L UNION SELECT n + 1, b.ID + 1 FROM r JOIN <sap> b USING (ID)"
                    + " WHERE n < 2) FROM r",
            "SELECT b.<f> FROM <local> a JOIN <sap> b ON <on a b> <set> SELECT <f> FROM <sap>",
            "SELECT * FROM <local> a JOIN (SELECT <f>, count(*) FROM <sap> GROUP BY ALL) b USING (<f>)");

    private static final List<String> SAP = List.of(
            "(FROM @E WHERE ID % 3 > 0)",
            "(SELECT * REPLACE (upper(C) AS C, I + 1 AS I) FROM @E)",
            "(SELECT * REPLACE (C COLLATE NOCASE AS C) FROM @E)",
            "(SELECT * REPLACE (Y AS Z, Z AS Y) FROM @E)",
            "(SELECT * REPLACE (row_number() OVER (ORDER BY ID) AS ID) FROM @E)",
            "(FROM @E QUALIFY rank() OVER (PARTITION BY Y ORDER BY ID) = 1)",
            "(FROM @E ORDER BY ID DESC LIMIT 500)",
            "(SELECT DISTINCT ON (Y) * FROM @E ORDER BY Y, ID)",
            "(FROM @E UNION ALL FROM L)",
            "(FROM @E EXCEPT FROM L)",
            "(FROM @E USING SAMPLE 100 PERCENT (bernoulli))",
            "(SELECT e.* FROM @E e LEFT JOIN L USING (ID))");

    private static final List<String> LOCAL = List.of(
            "(FROM L WHERE ID % 2 = 0)",
            "(FROM L WHERE ID % 2 = 5)",
            "(FROM L WHERE false)",
            "(FROM L ORDER BY ID LIMIT 3)",
            "(FROM @E WHERE ID < 20)",
            "(SELECT * REPLACE (Z::BIGINT AS Z, Y::INTEGER AS Y, P::DECIMAL(18,3) AS P) FROM L)",
            "(SELECT * REPLACE (I::DOUBLE AS I, D::TIMESTAMP AS D, P::INTEGER AS P) FROM L)",
            "(SELECT * REPLACE (lower(C) COLLATE NOCASE AS C) FROM L)",
            "(SELECT * REPLACE ('LH' AS C, NULL::DATE AS D, '0042' AS Y, NULL AS I) FROM L)",
            "(FROM L UNION ALL SELECT '000007', '0007', 'k7', DATE '2026-01-08', 7, 1.75, unhex('0007'), 7)",
            "caseless",
            "<file>");

    private final Random random;
    private final Path file;

    RandomJoins(long seed, Path folder) {
        this.random = new Random(seed);
        this.file = folder.resolve("keys.parquet");
    }

    /** E has a key of three fields. V is a view, whose key repeats. L is local. */
    void addTables(DemoSql sap) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        Set<List<String>> keys = new HashSet<>();
        while (rows.size() < ROWS) {
            List<String> row = row(3);
            if (keys.add(row.subList(0, 3))) {
                rows.add(row);
            }
        }
        Twins.add(sap, "E", "TRANSP", FIELDS, 3, rows);
        Twins.add(sap, "V", "VIEW", FIELDS, 1, rows.stream().map(_ -> row(1)).toList());
        sap.sql().run("""
                CREATE TABLE L AS FROM plain_E WHERE ID < 12 UNION ALL FROM plain_V WHERE ID BETWEEN 12 AND 20;
                INSERT INTO L (ID) VALUES (21);
                CREATE TABLE caseless AS SELECT * REPLACE (upper(C) COLLATE NOCASE AS C) FROM L;
                COPY L TO\s""" + SqlText.literal(file.toString()));
    }

    String query(String shape) {
        String first = field();
        String second = pick(FIELDS.stream()
                .map(AwkwardField::name)
                .filter(name -> !name.equals(first))
                .toList());
        return fill(shape.replace("<f>", first).replace("<g>", second));
    }

    private String fill(String text) {
        return SLOT.matcher(text)
                .replaceAll(slot -> Matcher.quoteReplacement(
                        switch (slot.group(1)) {
                            case "sap" -> random.nextInt(4) == 0 ? pick(SAP) : pick(List.of("@E", "@E", "@V"));
                            case "local" -> random.nextBoolean() ? fill(pick(LOCAL)) : "L";
                            case "file" -> SqlText.literal(file.toString());
                            case "on" -> condition(slot.group(2), slot.group(3));
                            case "join" -> pick(List.of("", "", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI")) + " JOIN";
                            case "outer" -> pick(List.of("", "", "LEFT", "LEFT", "RIGHT", "FULL")) + " JOIN";
                            case "not" -> random.nextInt(3) == 0 ? "NOT" : "";
                            case "kept" -> pick(List.of("", "MATERIALIZED", "NOT MATERIALIZED"));
                            case "set" -> pick(List.of("INTERSECT", "EXCEPT", "UNION"));
                            default -> throw new IllegalArgumentException(slot.group());
                        }));
    }

    private String condition(String one, String other) {
        String form = random.nextInt(4) > 0
                ? "a.$ = b.$"
                : pick(List.of(
                        "a.$ IS NOT DISTINCT FROM b.$",
                        "a.C COLLATE NOCASE = b.C",
                        "lower(a.C) = b.C",
                        "lpad(a.Y::VARCHAR, 6, '0') = b.Z",
                        "a.Y::INTEGER = b.Y",
                        "coalesce(a.C, 'LH') = b.C",
                        "a.I = b.P",
                        "a.I = b.ID",
                        "(a.$ = b.$ OR a.ID = b.ID)"));
        List<String> sides = random.nextBoolean() ? List.of(one, other) : List.of(other, one);
        return form.replace("$", field())
                .replace("a.", "#.")
                .replace("b.", sides.getLast() + ".")
                .replace("#.", sides.getFirst() + ".");
    }

    /** Most values are of many, so that keys are worth sending and joins stay small. */
    private List<String> row(int notNull) {
        List<String> row = new ArrayList<>();
        for (AwkwardField field : FIELDS) {
            int chance = random.nextInt(16);
            String value = chance < 3 ? pick(field.stored()) : usual(field, random.nextInt(USUAL_VALUES));
            row.add(chance == 3 && row.size() >= notNull ? null : value);
        }
        return row;
    }

    private static String usual(AwkwardField field, int number) {
        return switch (field.name()) {
            case "Z" -> String.format(Locale.ROOT, "%06d", number);
            case "Y" -> String.format(Locale.ROOT, "%04d", number);
            case "C" -> (number % 2 == 0 ? "k" : "K") + number / 2;
            case "D" -> LocalDate.of(2026, 1, 1).plusDays(number).format(DateTimeFormatter.BASIC_ISO_DATE);
            case "P" -> String.format(Locale.ROOT, "%.2f", number / 4.0);
            case "X" -> String.format(Locale.ROOT, "%04X", number);
            default -> String.valueOf(number);
        };
    }

    private String field() {
        return pick(FIELDS).name();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
