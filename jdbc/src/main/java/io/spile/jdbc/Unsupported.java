package io.spile.jdbc;

import java.sql.SQLFeatureNotSupportedException;

/** The parts of JDBC that DuckDB has nothing for. */
final class Unsupported {
    private Unsupported() {}

    /** Without the state 0A000, for which pools close a connection. */
    static SQLFeatureNotSupportedException unsupported(String method) {
        return new SQLFeatureNotSupportedException("Spile's driver does not support " + method);
    }
}
