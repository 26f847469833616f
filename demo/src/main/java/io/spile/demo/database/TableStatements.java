package io.spile.demo.database;

import static io.spile.demo.database.BlockIndex.BLOCK_ROWS;
import static io.spile.demo.database.StoredTable.BLOCK;

import io.spile.demo.dictionary.TableDefinition;
import io.spile.demo.dictionary.TableField;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** The statements that make, change and look into one table, on one connection. Rows and keys are canonical. */
final class TableStatements {
    private final DuckDBConnection connection;
    private final TableDefinition table;
    private final String name;
    private final List<TableField> key;

    TableStatements(DuckDBConnection connection, TableDefinition table) {
        this.connection = connection;
        this.table = table;
        this.name = Sql.name(table.name());
        this.key = table.keyFields();
    }

    BlockIndex create(Content content) throws SQLException {
        String columns = Sql.list(
                table.fields(),
                field -> Sql.name(field.name()) + " " + Storage.of(field).sqlType());
        execute("CREATE OR REPLACE TABLE %s (%s INTEGER, %s)".formatted(name, BLOCK, columns));
        return switch (content) {
            case Content.Listed listed -> {
                append(listed.rows().get().stream().map(row -> row.canonical(table)), _ -> 0);
                yield reorganise();
            }
            case Content.Ordered ordered -> {
                AtomicInteger appended = new AtomicInteger();
                append(ordered.rows().get(), _ -> appended.getAndIncrement() / BLOCK_ROWS);
                yield readIndex();
            }
            case Content.Computed computed -> {
                execute("INSERT INTO %s SELECT i // %s, %s FROM range(%s) AS numbers(i)"
                        .formatted(name, BLOCK_ROWS, String.join(", ", computed.columns()), computed.rows()));
                yield readIndex();
            }
        };
    }

    /** Puts the rows into key order, and cuts them into even blocks. */
    BlockIndex reorganise() throws SQLException {
        execute("""
                CREATE OR REPLACE TABLE %s AS
                SELECT ((row_number() OVER () - 1) // %s)::INTEGER AS %s, *
                FROM (SELECT * EXCLUDE (%s) FROM %s ORDER BY %s)
                """.formatted(name, BLOCK_ROWS, BLOCK, BLOCK, name, Sql.names(key)));
        return readIndex();
    }

    void insert(List<Row> rows, BlockIndex index) throws SQLException {
        append(rows.stream(), row -> index.add(stored(row.key(table))));
    }

    void delete(List<List<String>> keys) throws SQLException {
        if (!keys.isEmpty()) {
            execute("DELETE FROM " + name + " WHERE " + keyIsOneOf(keys));
        }
    }

    /** Those of the keys that a row has. */
    List<List<String>> existing(List<List<String>> keys) throws SQLException {
        return keys.isEmpty() ? List.of() : keysWhere(keyIsOneOf(keys));
    }

    /** @param tail what follows the WHERE condition */
    List<Row> rows(Condition condition, String tail) throws SQLException {
        return query(table.fields(), Sql.of(condition) + " " + tail);
    }

    long count(Condition condition) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result =
                        statement.executeQuery("SELECT count(*) FROM " + name + " WHERE " + Sql.of(condition))) {
            result.next();
            return result.getLong(1);
        }
    }

    private BlockIndex readIndex() throws SQLException {
        List<List<String>> firstKeys = keysWhere("rowid % " + BLOCK_ROWS + " = 0 ORDER BY " + BLOCK);
        return new BlockIndex(key, firstKeys.stream().map(this::stored).toList());
    }

    private List<List<String>> keysWhere(String condition) throws SQLException {
        return query(key, condition).stream().map(row -> row.key(table)).toList();
    }

    private List<String> stored(List<String> values) {
        return IntStream.range(0, key.size())
                .mapToObj(i -> Storage.store(key.get(i), values.get(i)))
                .toList();
    }

    private String keyIsOneOf(List<List<String>> keys) {
        List<Integer> positions = IntStream.range(0, key.size()).boxed().toList();
        String tuples = Sql.list(
                keys, values -> "(" + Sql.list(positions, i -> Storage.literal(key.get(i), values.get(i))) + ")");
        return "(" + Sql.names(key) + ") IN (SELECT * FROM (VALUES " + tuples + "))";
    }

    private void append(Stream<Row> rows, ToIntFunction<Row> block) throws SQLException {
        // The driver would otherwise commit every chunk, which costs more than writing it.
        execute("BEGIN");
        try (RowAppender appender = new RowAppender(connection, table)) {
            rows.forEachOrdered(row -> appender.append(block.applyAsInt(row), row));
        }
        execute("COMMIT");
    }

    private List<Row> query(List<TableField> fields, String condition) throws SQLException {
        List<Row> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(
                        "SELECT " + Sql.names(fields) + " FROM " + name + " WHERE " + condition)) {
            while (result.next()) {
                List<@Nullable String> values = new ArrayList<>();
                for (TableField field : fields) {
                    String stored = result.getString(values.size() + 1);
                    values.add(stored == null ? null : Storage.load(field, stored));
                }
                rows.add(new Row(values));
            }
        }
        return rows;
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
