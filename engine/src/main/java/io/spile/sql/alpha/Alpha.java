package io.spile.sql.alpha;

import static io.spile.spi.ValueType.INTEGER;
import static io.spile.spi.ValueType.VARCHAR;

import io.spile.spi.Parameter;
import io.spile.spi.scan.ColumnType;
import io.spile.sql.catalogue.Feature;
import io.spile.sql.catalogue.SqlFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** CONVERSION_EXIT_ALPHA_INPUT and _OUTPUT. Results lack trailing blanks, as all of SAP's text does in SQL. */
public final class Alpha {
    /** The longest CHAR field of a table. */
    private static final int MAX_LENGTH = 1333;
    /** One run of digits, and in the group those after its leading zeros. Only a blank is white space to SAP. */
    private static final Pattern NUMBER = Pattern.compile(" *+(?=[0-9])0*+([0-9]*+) *+");

    private static final Parameter<String> VALUE = Parameter.required("value", VARCHAR, "The text to convert");
    private static final Parameter<Long> LENGTH =
            Parameter.required("length", INTEGER, "The field's length, 1 to " + MAX_LENGTH);

    public static final Feature FEATURE = Feature.of(
            "spile",
            "Leading zeros",
            SqlFunction.named("sap_alpha_in", "Pads a number with zeros, as SAP stores it. Other text stays as it is")
                    .example("SELECT sap_alpha_in('4711', 10)")
                    .parameters(VALUE, LENGTH)
                    .scalar(ColumnType.Simple.VARCHAR, call -> in(call.get(VALUE), call.get(LENGTH))),
            SqlFunction.named("sap_alpha_out", "Strips a number's zeros, as SAP shows it. Other text stays as it is")
                    .example("SELECT sap_alpha_out('0000004711')")
                    .parameters(VALUE)
                    .scalar(ColumnType.Simple.VARCHAR, call -> out(call.get(VALUE))));

    private Alpha() {}

    private static String in(String value, long length) {
        if (length < 1 || length > MAX_LENGTH) {
            throw new IllegalArgumentException("sap_alpha_in takes a length of 1 to " + MAX_LENGTH + ", not " + length);
        }
        String shown = out(value);
        if (shown.length() > length) {
            throw new IllegalArgumentException(
                    "sap_alpha_in cannot fit '" + shown + "' into a field of " + length + " characters");
        }
        return NUMBER.matcher(value).matches() ? "0".repeat((int) length - shown.length()) + shown : shown;
    }

    private static String out(String value) {
        Matcher number = NUMBER.matcher(value);
        if (number.matches()) {
            return number.group(1);
        }
        int end = value.length();
        while (end > 0 && value.charAt(end - 1) == ' ') {
            end--;
        }
        return value.substring(0, end);
    }
}
