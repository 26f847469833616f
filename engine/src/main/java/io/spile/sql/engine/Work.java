package io.spile.sql.engine;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Something that is done through DuckDB's driver. */
public interface Work<T extends @Nullable Object> {
    T run() throws SQLException;
}
