package io.spile.jdbc;

import io.spile.sql.engine.Session;
import java.lang.reflect.Method;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The database's metadata. DuckDB's queries for it may bind views, and so call Spile's functions. */
final class MetaDataHandler extends Handler {
    /** These run a query too. */
    private static final Pattern QUERYING =
            Pattern.compile("getDatabaseProductVersion|getSQLKeywords|nullsAreSorted.*|get.+Functions");

    private final ConnectionHandler connection;
    private final Session session;

    MetaDataHandler(ConnectionHandler connection) {
        this.connection = connection;
        this.session = connection.session();
    }

    @Override
    DatabaseMetaData target() throws SQLException {
        return session.duckdb().getMetaData();
    }

    @Override
    @Nullable
    Object handle(Method method, Object[] arguments) throws SQLException {
        return session.exclusively(() -> answer(method, arguments));
    }

    private @Nullable Object answer(Method method, Object[] arguments) throws SQLException {
        if (method.getName().equals("getColumns")) {
            return columns((String) arguments[0], (String) arguments[1], (String) arguments[2], (String) arguments[3]);
        }
        if (method.getReturnType() == ResultSet.class
                || QUERYING.matcher(method.getName()).matches()) {
            return session.describe(() -> Objects.requireNonNull(forward(target(), method, arguments)));
        }
        return switch (method.getName()) {
            case "getConnection" -> connection.connection();
            case "getURL" -> connection.url();
            case "getDriverName" -> "Spile";
            case "getDriverVersion" -> SpileDriver.MAJOR_VERSION + "." + SpileDriver.MINOR_VERSION;
            case "getDriverMajorVersion" -> SpileDriver.MAJOR_VERSION;
            case "getDriverMinorVersion" -> SpileDriver.MINOR_VERSION;
            default -> forward(target(), method, arguments);
        };
    }

    /** DuckDB gives a view that it cannot bind one column with no name, which any pattern leaves out. */
    private ResultSet columns(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, @Nullable String column)
            throws SQLException {
        return session.describeColumns(
                catalog, table, () -> target().getColumns(catalog, schema, table, column == null ? "%" : column));
    }
}
