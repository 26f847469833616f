package io.spile.connectors.rfc;

import io.spile.spi.scan.SourceException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One line of an SAP selection, on values as they are stored. A value is selected if an including line matches it, or
 * there is none, and no excluding line does.
 *
 * @param sign {@code I} to include or {@code E} to exclude; empty means {@code I}
 * @param operator empty means {@code BT} if there is a high value, and else {@code EQ}
 */
public record Range(String sign, String operator, String low, String high) implements Serializable {
    private static final List<String> OPERATORS = List.of("EQ", "NE", "LT", "LE", "GT", "GE", "BT", "NB", "CP", "NP");

    public Range {
        sign = sign.isBlank() ? "I" : sign.strip().toUpperCase(Locale.ROOT);
        operator = operator.isBlank()
                ? (high.isEmpty() ? "EQ" : "BT")
                : operator.strip().toUpperCase(Locale.ROOT);
        if (!sign.equals("I") && !sign.equals("E")) {
            throw new SourceException("SIGN is 'I' or 'E', not '" + sign + "'");
        }
        if (!OPERATORS.contains(operator)) {
            throw new SourceException("OP is one of " + String.join(", ", OPERATORS) + ", not '" + operator + "'");
        }
        boolean isInterval = operator.equals("BT") || operator.equals("NB");
        if (isInterval == high.isEmpty()) {
            throw new SourceException(
                    isInterval
                            ? "OP '" + operator + "' needs a HIGH value"
                            : "SAP would ignore the HIGH value '" + high + "', since OP is '" + operator
                                    + "' and not 'BT'");
        }
    }

    public static Range of(String value) {
        return new Range("I", "EQ", value, "");
    }

    /** A line of one of SAP's selection tables, to which the caller adds what is selected. */
    public Map<String, String> row() {
        return new HashMap<>(Map.of("SIGN", sign, "OPT", operator, "LOW", low, "HIGH", high));
    }

    public boolean includesOneValue() {
        return sign.equals("I") && operator.equals("EQ");
    }
}
