package io.spile.demo.database;

import io.spile.demo.dictionary.TableDefinition;
import io.spile.demo.dictionary.TableField;
import java.sql.SQLException;
import java.util.List;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Adds canonical rows at the end of a table. */
final class RowAppender implements AutoCloseable {
    private final DuckDBAppender appender;
    private final List<TableField> fields;
    private final Storage[] storages;

    RowAppender(DuckDBConnection connection, TableDefinition table) throws SQLException {
        this.fields = table.fields();
        this.storages = fields.stream().map(Storage::of).toArray(Storage[]::new);
        this.appender = connection.createAppender(table.name());
    }

    void append(int block, Row row) {
        try {
            appender.beginRow().append(block);
            for (int i = 0; i < storages.length; i++) {
                String value = row.values().get(i);
                if (value == null) {
                    appender.appendNull();
                } else {
                    switch (storages[i]) {
                        case TEXT -> appender.append(value);
                        case UNSCALED -> appender.append(Storage.unscaled(value));
                        case SORTABLE -> appender.append(Storage.store(fields.get(i), value));
                    }
                }
            }
            appender.endRow();
        } catch (SQLException e) {
            throw Engine.failure(e);
        }
    }

    @Override
    public void close() throws SQLException {
        try (appender) {
            appender.flush();
        }
    }
}
