package io.spile.sql.bw;

import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType.Simple;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Shorthand for the many results of the BW functions. */
final class Shapes {
    private Shapes() {}

    /** From names, each with {@code :TYPE} unless it is VARCHAR. */
    static List<Column> columns(String names, Column... more) {
        return Stream.concat(
                        Arrays.stream(names.split(" "))
                                .map(each -> each.split(":"))
                                .map(parts -> new Column(
                                        parts[0], parts.length == 1 ? Simple.VARCHAR : Simple.valueOf(parts[1]))),
                        Arrays.stream(more))
                .toList();
    }
}
