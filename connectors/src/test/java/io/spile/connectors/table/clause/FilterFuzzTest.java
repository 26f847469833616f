package io.spile.connectors.table.clause;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spile.spi.scan.SourceException;
import io.spile.testing.FuzzTarget;
import java.util.List;

/** A FILTER is refused, or reaches SAP whole, in lines that fit, and inside parentheses that it cannot leave. */
public class FilterFuzzTest implements FuzzTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        String filter = new String(input, UTF_8);
        List<String> lines;
        try {
            lines = UserFilter.parse(filter).lines();
        } catch (SourceException e) {
            return;
        }
        int depth = 0;
        StringBuilder sent = new StringBuilder();
        for (String line : lines) {
            assertThat(line).hasSizeLessThanOrEqualTo(72).doesNotStartWith("*");
            String code = line.replaceAll("'[^']*+'|`[^`]*+`", "");
            assertThat(code).doesNotContain("'", "`", "\"");
            for (int i = 0; i < code.length(); i++) {
                char each = code.charAt(i);
                assertThat(depth > 0 || (sent.isEmpty() && each == '(')).isTrue();
                depth += each == '(' ? 1 : each == ')' ? -1 : 0;
            }
            sent.append(line);
        }
        assertThat(depth).isZero();
        assertThat(bare(sent.toString())).isEqualTo(lines.isEmpty() ? bare(filter) : "(" + bare(filter) + ")");
    }

    private static String bare(String clause) {
        return clause.replaceAll("\\s", "").replace("!=", "<>");
    }
}
