package io.spile.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** How DuckDB's statement is made: with the generated keys that the caller has asked for, or without. */
interface Preparation {
    Preparation PLAIN = Connection::prepareStatement;

    PreparedStatement prepare(Connection duckdb, String sql) throws SQLException;

    static Preparation returning(int flag) {
        return (duckdb, sql) -> duckdb.prepareStatement(sql, flag);
    }

    static Preparation returning(int[] positions) {
        return (duckdb, sql) -> duckdb.prepareStatement(sql, positions);
    }

    static Preparation returning(String[] names) {
        return (duckdb, sql) -> duckdb.prepareStatement(sql, names);
    }
}
