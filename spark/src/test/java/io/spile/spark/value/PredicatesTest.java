package io.spile.spark.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.Predicate;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.LiteralValue;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;

class PredicatesTest {
    private static final Predicates NUMBERS = new Predicates(List.of(new Column("N", ColumnType.Simple.BIGINT)));

    /** @param truth null where SQL's answer is unknown */
    record Condition(Expression spark, Function<Long, Boolean> truth) {}

    @Property(seed = "1", tries = 500)
    void aRowThatMeetsTheConditionIsNeverLeftOut(@ForAll("conditions") Condition condition) {
        Predicate translated = NUMBERS.of(condition.spark());

        for (Long row : Arrays.asList(null, 0L, 1L, 2L, 3L)) {
            assertThat(!Boolean.TRUE.equals(condition.truth().apply(row)) || holds(translated, row))
                    .as("%s for %s", translated, row)
                    .isTrue();
        }
    }

    @Test
    void wildcardsInAPrefixAreText() {
        Predicates texts = new Predicates(List.of(new Column("N", ColumnType.Simple.VARCHAR)));
        Expression prefix = new LiteralValue<>(UTF8String.fromString("5%_\\"), DataTypes.StringType);

        assertThat(texts.of(call("STARTS_WITH", Expressions.column("N"), prefix)))
                .isEqualTo(new Predicate.Like(0, "5\\%\\_\\\\%"));
    }

    @Property(seed = "1", tries = 2000)
    void aTimeThatMeetsAConditionAsTextIsNeverLeftOut(
            @ForAll("times") long micros, @ForAll("textsLikeTimes") String text) {
        Predicates times = new Predicates(List.of(new Column("N", ColumnType.Simple.TIME)));
        Expression constant = new LiteralValue<>(UTF8String.fromString(text), DataTypes.StringType);

        for (String name : List.of("=", "<>", "<", "<=", ">", ">=")) {
            if (times.of(call(name, Expressions.column("N"), constant)) instanceof Predicate.Comparison sent) {
                int asTimes = Duration.of(micros, ChronoUnit.MICROS).compareTo((Duration) sent.value());
                assertThat(sent.operator().holds(asTimes))
                        .isEqualTo(truth(name, (long) TimeText.of(micros).compareTo(text), 0L));
            } else {
                assertThat(text).doesNotMatch("([01]\\d|2[0-3])(:[0-5]\\d){2}(\\.\\d{0,5}[1-9])?|24:00:00");
            }
        }
    }

    @Provide
    Arbitrary<Long> times() {
        return Arbitraries.of(0L, 1L, 34_200_000_000L, 34_200_050_000L, 34_200_500_000L, 86_400_000_000L);
    }

    @Provide
    Arbitrary<String> textsLikeTimes() {
        return Combinators.combine(
                        Arbitraries.of("00:00", "09:30", "9:30", "0930", "24:00", "25:00", ""),
                        Arbitraries.of(":00", ":60", ""),
                        Arbitraries.of("", ".", ".0", ".05", ".5", ".50", ".000001", ".0000001", " "))
                .as((minutes, seconds, rest) -> minutes + seconds + rest);
    }

    @Provide
    Arbitrary<Condition> conditions() {
        return Arbitraries.lazyOf(
                this::leaves,
                this::leaves,
                () -> conditions()
                        .map(term -> new Condition(
                                call("NOT", term.spark()),
                                row -> not(term.truth().apply(row)))),
                () -> Combinators.combine(conditions(), conditions(), Arbitraries.of(true, false))
                        .as(PredicatesTest::join));
    }

    private Arbitrary<Condition> leaves() {
        return Combinators.combine(
                        Arbitraries.of(
                                "=", "<>", "<", "<=", ">", ">=", "<=>", "IN", "IS_NULL", "IS_NOT_NULL", "IS_ODD"),
                        Arbitraries.longs().between(0, 3).injectNull(0.2))
                .as((name, value) -> {
                    List<Expression> operands = new ArrayList<>(List.of(Expressions.column("N")));
                    if (!name.startsWith("IS_")) {
                        operands.add(new LiteralValue<>(value, DataTypes.LongType));
                    }
                    if (name.equals("IN")) {
                        operands.add(new LiteralValue<>(3L, DataTypes.LongType));
                    }
                    return new Condition(
                            call(name, operands.toArray(Expression[]::new)), row -> truth(name, row, value));
                });
    }

    private static Boolean truth(String name, Long row, Long value) {
        return switch (name) {
            case "IS_NULL" -> row == null;
            case "IS_NOT_NULL" -> row != null;
            case "IS_ODD" -> row != null && row % 2 == 1;
            case "<=>" -> Objects.equals(row, value);
            case "IN" -> or(truth("=", row, value), truth("=", row, 3L));
            default ->
                (row == null || value == null)
                        ? null
                        : (Boolean) name.contains(row < value ? "<" : row > value ? ">" : "=");
        };
    }

    private static Condition join(Condition left, Condition right, boolean both) {
        return new Condition(
                call(both ? "AND" : "OR", left.spark(), right.spark()),
                row -> both
                        ? not(or(not(left.truth().apply(row)), not(right.truth().apply(row))))
                        : or(left.truth().apply(row), right.truth().apply(row)));
    }

    private static Boolean not(Boolean truth) {
        return truth == null ? null : !truth;
    }

    private static Boolean or(Boolean left, Boolean right) {
        if (Boolean.TRUE.equals(left) || Boolean.TRUE.equals(right)) {
            return true;
        }
        return (left == null || right == null) ? null : false;
    }

    private static Expression call(String name, Expression... operands) {
        return new org.apache.spark.sql.connector.expressions.filter.Predicate(name, operands);
    }

    private static boolean holds(Predicate predicate, Long row) {
        return switch (predicate) {
            case Predicate.And and -> and.terms().stream().allMatch(term -> holds(term, row));
            case Predicate.Or or -> or.terms().stream().anyMatch(term -> holds(term, row));
            case Predicate.Comparison leaf -> row != null && leaf.operator().holds(row.compareTo((Long) leaf.value()));
            case Predicate.In leaf -> row != null && leaf.values().contains(row);
            case Predicate.IsNull _ -> row == null;
            case Predicate.IsNotNull _ -> row != null;
            case Predicate.Like _, Predicate.NumberRange _, Predicate.Keys _ -> false;
        };
    }
}
