package io.spile.sql.engine;

import io.spile.duckdb.Token;
import io.spile.sql.script.SqlStatement;
import io.spile.sql.state.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;

/**
 * Whether DuckDB's driver hands over a result before it is complete. An execution then lasts until its last row has
 * been read, so this must always be known: the setting is pinned for the connection, and read again when it is set.
 */
final class Streaming {
    static final String OPTION = "jdbc_stream_results";

    private final Connection duckdb;
    private boolean isAlwaysWanted;
    private boolean on;

    Streaming(Connection duckdb) {
        this.duckdb = duckdb;
    }

    boolean isOn() {
        return on;
    }

    /** Whether the user has set the option, where otherwise a statement asks for it. */
    boolean isAlwaysWanted() {
        return isAlwaysWanted;
    }

    /** For the next statement. The setting is put back only now, since nothing can run beside a streaming result. */
    void choose(boolean isPreferred) throws SQLException {
        boolean wanted = isAlwaysWanted || isPreferred;
        if (wanted != on && !read("lock_configuration")) {
            set(wanted);
        }
    }

    String pin() {
        return "SET SESSION " + OPTION + " = " + on;
    }

    void notice(SqlStatement statement) throws SQLException {
        if (!statement.startsWith("SET") && !statement.startsWith("RESET") && !statement.startsWith("PRAGMA")) {
            return;
        }
        for (Token token : statement.tokens()) {
            if (token.text().toLowerCase(Locale.ROOT).contains(OPTION)) {
                isAlwaysWanted = read(OPTION);
                set(isAlwaysWanted);
            }
        }
    }

    /** Does work whose results must be complete, such as the queries behind {@code DatabaseMetaData}. */
    <T> T without(Work<T> work) throws SQLException {
        if (!on) {
            return work.run();
        }
        set(false);
        try {
            return work.run();
        } finally {
            set(true);
        }
    }

    private boolean read(String setting) throws SQLException {
        return Queries.rows(duckdb, "SELECT current_setting('" + setting + "')", row -> row.getBoolean(1))
                .getFirst();
    }

    private void set(boolean wanted) throws SQLException {
        Queries.run(duckdb, "SET SESSION " + OPTION + " = " + wanted);
        on = wanted;
    }
}
