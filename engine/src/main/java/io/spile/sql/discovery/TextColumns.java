package io.spile.sql.discovery;

import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
import java.util.Arrays;
import java.util.List;

/** ERPL gives nearly all that it discovers as text, numbers too, and scripts compare it as such. */
final class TextColumns {
    private TextColumns() {}

    static List<Column> named(String... names) {
        return Arrays.stream(names)
                .map(name -> new Column(name, ColumnType.Simple.VARCHAR))
                .toList();
    }
}
