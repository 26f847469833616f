package io.spile.duckdb;

import java.util.List;
import java.util.Optional;

/** Stands in for tables that DuckDB's catalog does not have. */
public interface TableResolver {
    /** @param name as the statement has it, such as {@code [sap, SFLIGHT]} */
    Optional<TableCall> resolve(List<String> name, Options options);
}
