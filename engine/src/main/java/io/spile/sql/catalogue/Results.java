package io.spile.sql.catalogue;

import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Short ways to write the columns and rows of small results. */
public final class Results {
    private Results() {}

    public static Column text(String name) {
        return new Column(name, ColumnType.Simple.VARCHAR);
    }

    public static List<Column> texts(String... names) {
        return Stream.of(names).map(Results::text).toList();
    }

    public static Column flag(String name) {
        return new Column(name, ColumnType.Simple.BOOLEAN);
    }

    public static Column list(String name, Column... fields) {
        return list(name, List.of(fields));
    }

    public static Column list(String name, List<Column> fields) {
        return new Column(name, new ColumnType.ListOf(new ColumnType.Struct(fields)));
    }

    public static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    public static <T> List<List<@Nullable Object>> rows(Collection<T> items, Function<T, List<@Nullable Object>> row) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        items.forEach(item -> rows.add(row.apply(item)));
        return rows;
    }
}
