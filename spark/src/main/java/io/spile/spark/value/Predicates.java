package io.spile.spark.value;

import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.Predicate.Operator;
import io.spile.spi.scan.Vector;
import io.spile.spi.scan.Vectors;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.GeneralScalarExpression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;

/** Translates Spark's conditions. Whatever might mean something else to a source becomes "always". */
public final class Predicates {
    private static final Map<String, Operator> OPERATORS = Map.of(
            "=", Operator.EQUAL,
            "<>", Operator.NOT_EQUAL,
            "<", Operator.LESS,
            "<=", Operator.LESS_OR_EQUAL,
            ">", Operator.GREATER,
            ">=", Operator.GREATER_OR_EQUAL);

    private final List<Column> columns;

    public Predicates(List<Column> columns) {
        this.columns = columns;
    }

    public Predicate of(Expression condition) {
        return of(condition, false);
    }

    private Predicate of(Expression condition, boolean negated) {
        if (!(condition instanceof GeneralScalarExpression call)) {
            return Predicate.ALWAYS;
        }
        List<Expression> operands = List.of(call.children());
        return switch (call.name()) {
            case "NOT" -> of(operands.getFirst(), !negated);
            case "AND", "OR" -> {
                List<Predicate> terms =
                        operands.stream().map(term -> of(term, negated)).toList();
                yield call.name().equals("AND") == negated ? new Predicate.Or(terms) : new Predicate.And(terms);
            }
            default -> leaf(call.name(), operands, negated).orElse(Predicate.ALWAYS);
        };
    }

    /** Spark writes the column first, and then the constants. */
    private Optional<Predicate> leaf(String name, List<Expression> operands, boolean negated) {
        int column = operands.isEmpty() ? -1 : position(operands.getFirst());
        if (column < 0) {
            return Optional.empty();
        }
        if (name.equals("IS_NULL") || name.equals("IS_NOT_NULL")) {
            return Optional.of(
                    name.equals("IS_NULL") == negated ? new Predicate.IsNotNull(column) : new Predicate.IsNull(column));
        }
        List<Object> values = operands.stream()
                .skip(1)
                .flatMap(operand -> value(operand, columns.get(column).type()).stream())
                .toList();
        if (values.isEmpty() || values.size() < operands.size() - 1) {
            return Optional.empty();
        }
        return negated ? unlike(name, column, values) : like(name, column, values);
    }

    private static Optional<Predicate> like(String name, int column, List<Object> values) {
        Object value = values.getFirst();
        return switch (name) {
            case "IN" -> Optional.of(new Predicate.In(column, values));
            case "<=>" -> like("=", column, values);
            case "STARTS_WITH" -> matching(column, "", value, "%");
            case "ENDS_WITH" -> matching(column, "%", value, "");
            case "CONTAINS" -> matching(column, "%", value, "%");
            default ->
                Optional.ofNullable(OPERATORS.get(name))
                        .map(operator -> new Predicate.Comparison(column, operator, value));
        };
    }

    private static Optional<Predicate> unlike(String name, int column, List<Object> values) {
        return Optional.ofNullable(OPERATORS.get(name.equals("IN") ? "=" : name))
                .map(operator -> new Predicate.And(values.stream()
                        .<Predicate>map(value -> new Predicate.Comparison(column, operator.negated(), value))
                        .toList()));
    }

    private static Optional<Predicate> matching(int column, String before, Object value, String after) {
        return value instanceof String text
                ? Optional.of(new Predicate.Like(column, before + text.replaceAll("[%_\\\\]", "\\\\$0") + after))
                : Optional.empty();
    }

    private int position(Expression operand) {
        return operand instanceof NamedReference reference && reference.fieldNames().length == 1
                ? columns.stream().map(Column::name).toList().indexOf(reference.fieldNames()[0])
                : -1;
    }

    /** Only a constant of the column's own type: another collation, for one, would compare in another way. */
    private static Optional<Object> value(Expression operand, ColumnType type) {
        if (!(operand instanceof Literal<?> literal) || !literal.dataType().equals(SparkTypes.of(type))) {
            return Optional.empty();
        }
        // Spark counts days and microseconds as vectors do, in the Gregorian calendar and with no time zone.
        return Optional.ofNullable(
                switch (literal.value()) {
                    case UTF8String text
                    when type == ColumnType.Simple.TIME ->
                        TimeText.parse(text.toString()).orElse(null);
                    case UTF8String text -> text.isValid() ? text.toString() : null;
                    case Decimal decimal -> decimal.toJavaBigDecimal();
                    case Boolean flag -> flag;
                    case byte[] bytes -> bytes;
                    // Spark's NaN equals itself and is the largest number, which no source promises.
                    case Double floating -> null;
                    case Number number ->
                        Vectors.get(type, new Vector.Longs(new long[] {number.longValue()}, new BitSet()), 0);
                    case null, default -> null;
                });
    }
}
