package io.spile.sql.table;

import static io.spile.duckdb.SqlText.literal;
import static io.spile.sql.table.AwkwardField.ALPHA;
import static io.spile.sql.table.AwkwardField.CHAR;
import static io.spile.sql.table.AwkwardField.CODE;
import static io.spile.sql.table.AwkwardField.DATS;
import static io.spile.sql.table.AwkwardField.DEC;
import static io.spile.sql.table.AwkwardField.INT1;
import static io.spile.sql.table.AwkwardField.INT4;
import static io.spile.sql.table.AwkwardField.NUMC;
import static io.spile.sql.table.AwkwardField.RAW;
import static io.spile.sql.table.AwkwardField.TIMS;
import static io.spile.sql.table.AwkwardField.YEAR;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.spile.demo.Generation;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Predicates find the same rows through SAP, with pushdown on and off, as in a plain DuckDB table. */
class PushdownTest {
    private static final long SEED = 20_261_231;
    private static final int ROWS = 80;
    private static final int PREDICATES = 150;
    private static final int CONDITIONS_AT_ONCE = 12;
    private static final List<String> OPERATORS = List.of("=", "<>", "<", "<=", ">", ">=");
    private static final List<String> PATTERNS =
            List.of("L%", "%H", "_", "%", "a_b", "Left d%", "{%", "04%", "%0", "LH_", "#%", "%'%", "", "%0_0%");
    private static final List<AwkwardField> FIELDS = List.of(CHAR, NUMC, DATS, TIMS, INT1, INT4, DEC);

    /** One of each kind. The other types differ from these in nothing that has to do with keys. */
    private static final List<AwkwardField> KEY_FIELDS = List.of(CHAR, NUMC, DATS, TIMS, INT4, DEC, RAW, YEAR, ALPHA);

    private final Random random = new Random(SEED);

    @ParameterizedTest
    @EnumSource(names = {"CURRENT", "CLASSIC"})
    void theRowsAreTheSameForRandomPredicates(Generation generation) throws SQLException {
        try (DemoSql sap = DemoSql.start(generation)) {
            fill(sap);
            int narrowed = 0;
            for (int trial = 0; trial < PREDICATES; trial++) {
                String where = " WHERE " + predicate(3) + " ORDER BY ID";
                List<String> expected = sap.rows("SELECT ID FROM plain_T" + where);
                sap.demo().resetStatistics();
                assertThat(sap.rows("SELECT ID FROM sap_read_table('T')" + where))
                        .as(() -> where + " as " + sap.demo().tableCalls())
                        .isEqualTo(expected);
                narrowed += sap.demo().statistics().rowsRead() < ROWS ? 1 : 0;
                if (generation == Generation.CURRENT) {
                    sap.sql().run("SET erpl_rfc_pushdown_filters = false");
                    assertThat(sap.rows("SELECT ID FROM sap_read_table('T')" + where))
                            .as(where)
                            .isEqualTo(expected);
                    sap.sql().run("RESET erpl_rfc_pushdown_filters");
                }
            }
            assertThat(narrowed).isGreaterThan(PREDICATES / 3);
        }
    }

    @Test
    void soTheyAreForEverySingleConditionOnEveryType() throws SQLException {
        try (DemoSql sap = DemoSql.start(Generation.CURRENT)) {
            for (AwkwardField field : AwkwardField.OF_EVERY_TYPE) {
                compareOn(sap, field, field.name(), true, conditions(field));
            }
        }
    }

    @Test
    void soTheyAreForEveryConditionWithNumbersWithoutQuotes() throws SQLException {
        try (DemoSql sap = DemoSql.start(Generation.CURRENT)) {
            for (AwkwardField field : List.of(YEAR, ALPHA, CODE)) {
                List<String> conditions = new ArrayList<>();
                for (String number : List.of("-1", "0", "42", "2026", "180000", "12345678")) {
                    OPERATORS.forEach(operator -> conditions.add("$ " + operator + " " + number));
                    Stream.of(
                                    "$ IN (7, %s)",
                                    "$ NOT IN (7, %s)", "$ BETWEEN 42 AND %s", "$ BETWEEN %s AND 999999", "%s < $")
                            .forEach(form -> conditions.add(form.replace("%s", number)));
                }
                // A blank is no number, and SQL refuses to compare it with one.
                compareOn(sap, field, field.name() + "::BIGINT", field.equals(YEAR), conditions);
            }
        }
    }

    /** With {@code $} for the field. */
    private static List<String> conditions(AwkwardField field) {
        List<String> constants = field.constants();
        List<String> conditions = new ArrayList<>(List.of("$ IS NULL", "$ IS NOT NULL"));
        for (int at = 0; at < constants.size(); at++) {
            String one = constants.get(at);
            String next = constants.get((at + 1) % constants.size());
            OPERATORS.forEach(operator -> conditions.add("$ " + operator + " " + one));
            for (String not : List.of("", "NOT ")) {
                conditions.add("$ %sIN (%s, %s)".formatted(not, one, next));
                conditions.add("$ %sBETWEEN %s AND %s".formatted(not, one, next));
                conditions.add("$ IS %sDISTINCT FROM %s".formatted(not, one));
            }
            conditions.add("($, ID) IN ((%s, %d), (%s, %d))".formatted(one, at, next, at + 1));
            if (field.isText()) {
                Stream.of("contains", "prefix", "suffix").forEach(name -> conditions.add(name + "($, " + one + ")"));
            }
        }
        if (field.isText()) {
            PATTERNS.forEach(pattern -> conditions.add("$ LIKE " + literal(pattern)));
            conditions.add("$ NOT LIKE '%0'");
        }
        return conditions;
    }

    /**
     * On a table that has each stored value once, with the field as its key and as another field.
     *
     * @param meant what stands for the field in the plain table's conditions
     */
    private static void compareOn(
            DemoSql sap, AwkwardField field, String meant, boolean withNull, List<String> conditions)
            throws SQLException {
        List<List<String>> rows =
                new ArrayList<>(field.stored().stream().map(List::of).toList());
        if (KEY_FIELDS.contains(field)) {
            Twins.add(sap, "T", "TRANSP", List.of(field), 1, rows);
            compare(sap, field, meant, conditions);
        }
        if (withNull) {
            rows.add(Collections.singletonList(null));
        }
        Twins.add(sap, "T", "TRANSP", List.of(field), 0, rows);
        compare(sap, field, meant, conditions);
    }

    private static void compare(DemoSql sap, AwkwardField field, String meant, List<String> conditions)
            throws SQLException {
        List<String> expected = new ArrayList<>();
        List<String> found = new ArrayList<>();
        sap.demo().resetStatistics();
        for (List<String> some : conditions.stream()
                .gather(Gatherers.windowFixed(CONDITIONS_AT_ONCE))
                .toList()) {
            expected.addAll(sap.rows(Twins.inDuckDb(union(some, meant))));
            // A view is not searched for joins, which halves the time.
            sap.sql().run("CREATE OR REPLACE VIEW found AS " + Twins.inSap(union(some, field.name())));
            found.addAll(sap.rows("FROM found"));
        }
        assertThat(found).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(sap.demo().tableCalls())
                .as("conditions on " + field.sapType())
                .anyMatch(call -> call.clause().contains(field.name()));
    }

    private static String union(List<String> conditions, String field) {
        return conditions.stream()
                .map(condition ->
                        "SELECT " + literal(condition) + ", ID FROM @T WHERE " + condition.replace("$", field))
                .collect(joining(" UNION ALL "));
    }

    private void fill(DemoSql sap) throws SQLException {
        List<List<String>> rows = Stream.generate(() -> FIELDS.stream()
                        .map(field -> random.nextInt(8) == 0 ? null : pick(field.stored()))
                        .toList())
                .limit(ROWS)
                .toList();
        Twins.add(sap, "T", "TRANSP", FIELDS, 0, rows);
    }

    private String predicate(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(6)) {
            case 1, 2 -> "(" + predicate(depth - 1) + " AND " + predicate(depth - 1) + ")";
            case 3 -> "(" + predicate(depth - 1) + " OR " + predicate(depth - 1) + ")";
            case 4 -> "(NOT " + predicate(depth - 1) + ")";
            default -> "(" + leaf(pick(FIELDS)) + ")";
        };
    }

    private String leaf(AwkwardField field) {
        String name = field.name();
        String not = random.nextInt(4) == 0 ? " NOT" : "";
        return switch (random.nextInt(10)) {
            case 0 -> name + " IS" + not + " NULL";
            case 1, 2 -> name + not + " IN (" + constant(field) + ", " + constant(field) + ", " + constant(field) + ")";
            case 3 -> name + not + " BETWEEN " + constant(field) + " AND " + constant(field);
            case 4 -> name + " IS" + not + " DISTINCT FROM " + constant(field);
            case 5 -> pick("C", "N") + not + pick(" LIKE ", " LIKE ", " ILIKE ") + literal(pick(PATTERNS));
            default -> name + pick(" = ", " <> ", " < ", " <= ", " > ", " >= ") + constant(field);
        };
    }

    private String constant(AwkwardField field) {
        return pick(field.constants());
    }

    private String pick(String... choices) {
        return pick(Arrays.asList(choices));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
