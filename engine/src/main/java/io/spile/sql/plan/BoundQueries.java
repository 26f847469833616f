package io.spile.sql.plan;

import java.sql.ResultSet;
import java.sql.SQLException;

/** Runs a query with the parameters of the statement that is being planned. */
public interface BoundQueries {
    ResultSet query(String sql) throws SQLException;
}
