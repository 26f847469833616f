package io.spile.duckdb;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.spile.jdbc.Sql;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.ColumnType.Simple;
import io.spile.spi.scan.RowSource;
import io.spile.spi.scan.Source;
import io.spile.sql.catalogue.SqlFunction;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/** DuckDB compares each cell that was written with the same value parsed from SQL. */
class VectorWriterTest {
    record Sample(ColumnType type, List<Object> values, int rows) {}

    private static volatile Source source;
    private static Sql sql;

    @BeforeContainer
    static void open() throws SQLException {
        sql = Sql.open(SqlFunction.named("written", "").table(_ -> source));
    }

    @AfterContainer
    static void close() throws SQLException {
        sql.close();
    }

    @Property(seed = "20260102", tries = 150)
    void everyValueArrivesAsItWasGiven(@ForAll("samples") Sample sample) throws SQLException {
        List<Object> values = sample.values();
        List<List<Object>> rows = new Random(sample.rows())
                .ints(sample.rows(), 0, values.size())
                .mapToObj(pick -> Arrays.asList(pick, values.get(pick)))
                .toList();
        source = new RowSource(List.of(new Column("pick", Simple.INTEGER), new Column("v", sample.type())), () -> rows);
        String expected = IntStream.range(0, values.size())
                .mapToObj(pick -> "(" + pick + ", " + literal(sample.type(), values.get(pick)) + ")")
                .collect(joining(", "));

        assertThat(sql.row("SELECT count(*) FROM written() w JOIN (VALUES " + expected + ") e(pick, v) USING (pick) "
                        + "WHERE w.v IS NOT DISTINCT FROM e.v AND hash(w.v) = hash(e.v)"))
                .isEqualTo(String.valueOf(sample.rows()));
    }

    @Provide
    Arbitrary<Sample> samples() {
        Arbitrary<ColumnType> decimals = Arbitraries.of(1, 4, 5, 9, 10, 18, 19, 38)
                .flatMap(digits ->
                        Arbitraries.integers().between(0, digits).map(scale -> new ColumnType.Decimal(digits, scale)));
        Arbitrary<ColumnType> leaves =
                Arbitraries.oneOf(Arbitraries.of(Simple.class), Arbitraries.just(Simple.VARCHAR), decimals);
        Arbitrary<ColumnType> types = Arbitraries.recursive(
                () -> leaves,
                inner -> Arbitraries.oneOf(
                        inner.map(ColumnType.ListOf::new),
                        Combinators.combine(inner, leaves)
                                .as((a, b) ->
                                        new ColumnType.Struct(List.of(new Column("a \"", a), new Column("b", b))))),
                0,
                2);
        return types.flatMap(type -> Combinators.combine(
                        values(type).list().ofMinSize(1).ofMaxSize(8),
                        Arbitraries.of(0, 1, 63, 64, 65, 2048, 2049, 4100))
                .as((values, rows) -> new Sample(type, values, rows)));
    }

    private static Arbitrary<Object> values(ColumnType type) {
        Arbitrary<?> present = switch (type) {
            case Simple simple -> simpleValues(simple);
            case ColumnType.Decimal decimal -> {
                BigInteger most = BigInteger.TEN.pow(decimal.precision()).subtract(BigInteger.ONE);
                yield Arbitraries.bigIntegers()
                        .between(most.negate(), most)
                        .map(unscaled -> new BigDecimal(unscaled, decimal.scale()));
            }
            case ColumnType.ListOf list -> values(list.element()).list().ofMaxSize(4);
            case ColumnType.Struct struct ->
                Combinators.combine(struct.fields().stream()
                                .map(field -> values(field.type()))
                                .toList())
                        .as(ArrayList::new);
        };
        return present.<Object>map(value -> value).injectNull(0.2);
    }

    private static Arbitrary<?> simpleValues(Simple type) {
        return switch (type) {
            case BOOLEAN -> Arbitraries.of(true, false);
            case SMALLINT -> Arbitraries.shorts().map(Short::longValue);
            case INTEGER -> Arbitraries.integers().map(Integer::longValue);
            case BIGINT -> Arbitraries.longs();
            case DOUBLE -> Arbitraries.doubles();
            case DATE -> Arbitraries.longs().between(-719_162, 2_932_896).map(LocalDate::ofEpochDay);
            case TIME ->
                Arbitraries.longs().between(0, 86_400_000_000L).map(micros -> Duration.of(micros, ChronoUnit.MICROS));
            case TIMESTAMP ->
                Arbitraries.longs()
                        .between(0, 315_000_000_000_000_000L)
                        .map(micros -> LocalDateTime.of(1, 1, 1, 0, 0).plus(micros, ChronoUnit.MICROS));
            case VARCHAR ->
                Arbitraries.of("a", "Z", " ", "'", "ä", "€", "😀")
                        .list()
                        .ofMaxSize(16)
                        .map(parts -> String.join("", parts));
            case BLOB -> Arbitraries.bytes().array(byte[].class).ofMaxSize(20);
        };
    }

    private static String literal(ColumnType type, Object value) {
        String text = switch (value) {
            case null -> "NULL";
            case byte[] bytes -> "unhex('" + HexFormat.of().formatHex(bytes) + "')";
            case BigDecimal number -> SqlText.literal(number.toPlainString());
            case Duration time ->
                "'%02d:%02d:%02d.%06d'"
                        .formatted(
                                time.toHours(), time.toMinutesPart(), time.toSecondsPart(), time.toNanosPart() / 1000);
            case LocalDateTime at -> "'%1$tF %1$tT.%1$tN'".formatted(at);
            case List<?> elements
            when type instanceof ColumnType.ListOf list ->
                elements.stream().map(each -> literal(list.element(), each)).collect(joining(", ", "[", "]"));
            case List<?> fields
            when type instanceof ColumnType.Struct struct ->
                IntStream.range(0, fields.size())
                        .mapToObj(i -> literal(struct.fields().get(i).type(), fields.get(i)))
                        .collect(joining(", ", "row(", ")"));
            default -> SqlText.literal(value.toString());
        };
        return "CAST(" + text + " AS " + SqlText.type(type) + ")";
    }
}
