package io.spile.duckdb;

/** DuckDB refused a native call. The message is DuckDB's. */
public final class EngineException extends RuntimeException {
    EngineException(String message) {
        super(message);
    }
}
