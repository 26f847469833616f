package io.spile.duckdb;

import static io.spile.spi.scan.Predicate.Operator.EQUAL;
import static io.spile.spi.scan.Predicate.Operator.GREATER_OR_EQUAL;
import static io.spile.spi.scan.Predicate.Operator.LESS_OR_EQUAL;
import static io.spile.spi.scan.Predicate.Operator.NOT_EQUAL;
import static org.assertj.core.api.Assertions.assertThat;

import io.spile.jdbc.Sql;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.ColumnType.Simple;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.Predicate.Comparison;
import io.spile.sql.catalogue.SqlFunction;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

class FiltersTest {
    /** A column, the values in it, and constants to compare it with. */
    private record Domain(Column column, List<Object> values, List<String> constants) {
        Domain(String name, ColumnType type, List<Object> values, String... constants) {
            this(new Column(name, type), values, Arrays.asList(constants));
        }
    }

    private static final List<Domain> DOMAINS = List.of(
            new Domain("i", Simple.INTEGER, List.of(-1L, 0L, 1L, 2L, 3L), "-1", "1", "2", "1.5", "'2'", "5000000000"),
            new Domain("s", Simple.SMALLINT, List.of(0L, 255L), "0", "255", "70000"),
            new Domain(
                    "v",
                    Simple.VARCHAR,
                    List.of("", "a", "A", "ab", "a%", "a_", "a\\b", "ä", "b "),
                    "''",
                    "'a'",
                    "'ab'",
                    "'a%'",
                    "'ä'",
                    "'b'",
                    "'A' COLLATE nocase"),
            new Domain(
                    "m",
                    new ColumnType.Decimal(15, 2),
                    List.of(new BigDecimal("-1.50"), new BigDecimal("1.50"), new BigDecimal("1.51")),
                    "1.5",
                    "1.505",
                    "1.51",
                    "-2",
                    "1.5e0"),
            new Domain(
                    "w",
                    new ColumnType.Decimal(31, 3),
                    List.of(new BigDecimal("-1e25"), BigDecimal.ONE),
                    "1",
                    "1.0005",
                    "-10000000000000000000000000"),
            new Domain("f", Simple.DOUBLE, List.of(-0.5, 0.1, 2.0), "0.1", "2", "0.1::FLOAT", "'nan'::DOUBLE"),
            new Domain(
                    "d",
                    Simple.DATE,
                    List.of(LocalDate.of(1, 1, 1), LocalDate.of(2026, 1, 1), LocalDate.of(9999, 12, 31)),
                    "'2026-01-01'",
                    "DATE '9999-12-31'",
                    "TIMESTAMP '2026-01-01 12:00'",
                    "DATE 'infinity'"),
            new Domain(
                    "t",
                    Simple.TIME,
                    List.of(Duration.ZERO, Duration.ofSeconds(32703), Duration.ofHours(24)),
                    "TIME '09:05:03'",
                    "TIME '09:05:03.5'",
                    "TIME '24:00:00'"),
            new Domain(
                    "ts",
                    Simple.TIMESTAMP,
                    List.of(LocalDateTime.of(1969, 12, 31, 23, 59), LocalDateTime.of(2026, 1, 1, 0, 0)),
                    "'2026-01-01'",
                    "DATE '1970-01-01'",
                    "TIMESTAMP '-infinity'"),
            new Domain("b", Simple.BOOLEAN, List.of(true, false), "true", "false"));

    private static StrictSource source;
    private static Sql sql;

    @BeforeContainer
    static void open() throws SQLException {
        List<Column> columns =
                new ArrayList<>(DOMAINS.stream().map(Domain::column).toList());
        columns.add(new Column("id", Simple.BIGINT));
        Random random = new Random(1);
        List<List<Object>> rows = new ArrayList<>();
        for (long id = 0; id < 200; id++) {
            List<Object> row = new ArrayList<>();
            for (Domain domain : DOMAINS) {
                int pick = random.nextInt(domain.values().size() + 1);
                row.add(pick == 0 ? null : domain.values().get(pick - 1));
            }
            row.add(id);
            rows.add(row);
        }
        source = new StrictSource(columns, rows);
        sql = Sql.open(SqlFunction.named("remote", "").table(_ -> source));
        sql.run("CREATE TABLE plain AS FROM remote()");
    }

    @AfterContainer
    static void close() throws SQLException {
        sql.close();
    }

    @Property(seed = "20260101", tries = 300)
    void aFilteredSourceGivesTheRowsOfAPlainTable(@ForAll("conditions") String condition) throws SQLException {
        assertThat(sql.rows("SELECT id FROM remote() WHERE " + condition))
                .isEqualTo(sql.rows("SELECT id FROM plain WHERE " + condition));
    }

    @Example
    void theSourceIsOfferedWhatItCanUse() throws SQLException {
        assertThat(offered("'a' = v")).isEqualTo(new Comparison(2, EQUAL, "a"));
        assertThat(offered("d >= '2026-01-01' AND random() < 2"))
                .isEqualTo(new Comparison(6, GREATER_OR_EQUAL, LocalDate.of(2026, 1, 1)));
        assertThat(offered("m = 1.5")).isEqualTo(new Comparison(3, EQUAL, new BigDecimal("1.50")));
        assertThat(offered("i IN (1, 3, NULL)")).isEqualTo(new Predicate.In(0, List.of(1L, 3L)));
        assertThat(offered("v LIKE 'a%'")).isEqualTo(new Predicate.Like(2, "a%"));
        assertThat(offered("i NOT IN (1, 3)"))
                .isEqualTo(
                        new Predicate.And(List.of(new Comparison(0, NOT_EQUAL, 1L), new Comparison(0, NOT_EQUAL, 3L))));
        assertThat(offered("i > 0 AND i < 3"))
                .isEqualTo(new Predicate.And(
                        List.of(new Comparison(0, GREATER_OR_EQUAL, 0L), new Comparison(0, LESS_OR_EQUAL, 3L))));
        assertThat(offered("i = 1 OR lower(v) = 'a'")).isEqualTo(Predicate.ALWAYS);
    }

    @Example
    void onlyTheColumnsInUseAreRead() throws SQLException {
        sql.rows("SELECT d FROM remote() WHERE s = 0");
        assertThat(source.requests().getLast().projection()).containsExactlyInAnyOrder(1, 6);
    }

    /** DuckDB copies, merges and inlines scans. No scan may end up with the filter of another. */
    @Property(seed = "20260104", tries = 200)
    void scansThatDifferOnlyInTheirFiltersStayApart(
            @ForAll("shapes") String shape, @ForAll("selective") String first, @ForAll("selective") String second)
            throws SQLException {
        String query = shape.replace("<A>", first).replace("<B>", second) + " ORDER BY ALL";
        assertThat(sql.rows(query.replace(" X", " remote()"))).isEqualTo(sql.rows(query.replace(" X", " plain")));
    }

    @Provide
    Arbitrary<String> selective() {
        return Arbitraries.of("i = 1", "i = 2", "v = 'a'", "true");
    }

    @Provide
    Arbitrary<String> shapes() {
        return Arbitraries.of(
                "SELECT (SELECT sum(id) FROM X WHERE <A>), (SELECT sum(id) FROM X WHERE <B>)",
                "SELECT id FROM X WHERE <A> UNION ALL SELECT id FROM X WHERE <B>",
                "WITH c AS (FROM X) SELECT id FROM c WHERE <A> UNION ALL SELECT id FROM c WHERE <B>",
                "WITH c AS NOT MATERIALIZED (FROM X) SELECT id FROM c WHERE <A> EXCEPT SELECT id FROM c WHERE <B>",
                "WITH c AS MATERIALIZED (FROM X) SELECT id FROM c WHERE <A> UNION ALL SELECT id FROM c WHERE <B>",
                "WITH c AS (SELECT i, v, sum(id) AS n FROM X GROUP BY ALL) FROM c WHERE <A> UNION ALL FROM c WHERE <B>",
                "SELECT id FROM X WHERE <A> QUALIFY count(*) OVER (PARTITION BY v) > 2 AND <B>",
                "SELECT id FROM X a WHERE <A> AND EXISTS (FROM X b WHERE b.id = a.id + 1 AND <B>)",
                "SELECT a.id, b.id FROM (FROM X WHERE <A>) a FULL JOIN (FROM X WHERE <B>) b ON a.id = b.id",
                "SELECT count(*) FILTER (<A>), count(*) FILTER (<B>), count(*) FROM X",
                "FROM (SELECT i, v, sum(id) FROM X WHERE <A> GROUP BY CUBE (i, v)) WHERE <B>",
                "SELECT id FROM (FROM X WHERE <A> ORDER BY id DESC LIMIT 20) WHERE <B>");
    }

    @Example
    void eachExecutionOfAPreparedStatementHasItsOwnFilter() throws SQLException {
        try (PreparedStatement query = sql.connection().prepareStatement("SELECT id FROM remote() WHERE i = ?")) {
            for (int value : new int[] {1, 2, 1}) {
                query.setInt(1, value);
                assertThat(Sql.rows(query.executeQuery()))
                        .isEqualTo(sql.rows("SELECT id FROM plain WHERE i = " + value));
                assertThat(source.requests().getLast().predicate()).isEqualTo(new Comparison(0, EQUAL, (long) value));
            }
        }
    }

    @Example
    void textIsNotNarrowedUnderADefaultCollation() throws SQLException {
        sql.run("SET default_collation = 'nocase'");
        try {
            for (String condition : List.of("v = 'a'", "v IN ('a', 'x')", "v LIKE 'a%'")) {
                aFilteredSourceGivesTheRowsOfAPlainTable(condition);
            }
        } finally {
            sql.run("RESET default_collation");
        }
    }

    private static Predicate offered(String condition) throws SQLException {
        sql.rows("SELECT id FROM remote() WHERE " + condition);
        return source.requests().getLast().predicate();
    }

    @Provide
    Arbitrary<String> conditions() {
        return Arbitraries.recursive(
                () -> Arbitraries.frequencyOf(
                        Tuple.of(5, Arbitraries.of(DOMAINS).flatMap(FiltersTest::comparisons)),
                        Tuple.of(
                                1,
                                Arbitraries.of(
                                        "b",
                                        "v LIKE 'a%'",
                                        "v LIKE 'a_'",
                                        "v LIKE '%\\%'",
                                        "v LIKE 'a\\_' ESCAPE '\\'",
                                        "v ILIKE 'a%'",
                                        "contains(v, '%')",
                                        "starts_with(v, 'a_')",
                                        "v LIKE '%b'",
                                        "year(d) = 2026",
                                        "i + 1 = 2",
                                        "i < s",
                                        "coalesce(i, 1) = 1"))),
                inner -> Combinators.combine(
                                Arbitraries.of("(%s) AND (%s)", "(%s) OR (%s)", "NOT (%s)", "NOT (%s) OR (%s)"),
                                inner,
                                inner)
                        .as((form, first, second) -> form.formatted(first, second)),
                0,
                3);
    }

    private static Arbitrary<String> comparisons(Domain domain) {
        Arbitrary<String> constant = Arbitraries.of(domain.constants()).injectNull(0.08);
        Arbitrary<String> form = Arbitraries.of(
                "%s = %s",
                "%s <> %s",
                "%s < %s",
                "%s <= %s",
                "%s > %s",
                "%2$s <= %1$s",
                "%s IN (%s, %s)",
                "%s NOT IN (%s, %s)",
                "%s BETWEEN (%s) AND (%s)",
                "%s NOT BETWEEN (%s) AND (%s)",
                "%1$s > %2$s AND %1$s < %3$s",
                "%s IS NULL",
                "%s IS NOT NULL",
                "%s IS DISTINCT FROM %s",
                "%s IS NOT DISTINCT FROM %s");
        return Combinators.combine(form, constant, constant)
                .as((text, first, second) -> text.formatted(domain.column().name(), first, second));
    }
}
