package io.spile.demo.hana;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Behind a {@link Facade}, a {@link PreparedStatement}. SAP's driver converts a parameter to the type that the server
 * declares for it, even where that rounds. DuckDB does the same with text, so every parameter is sent as text.
 */
final class StandInStatement {
    private static final Set<String> QUERIES = Set.of("SELECT", "WITH", "(");

    private final StandInConnection connection;
    private final String sql;
    private final List<Token> tokens;
    private final @Nullable PreparedStatement query;
    private final TreeMap<Integer, @Nullable String> parameters = new TreeMap<>();
    private final List<List<@Nullable String>> batch = new ArrayList<>();
    private volatile boolean cancelled;

    StandInStatement(StandInConnection connection, String sql) throws SQLException {
        this.connection = connection;
        this.sql = sql;
        this.tokens = Token.split(sql);
        boolean isQuery = QUERIES.contains(tokens.getFirst().text());
        if (isQuery
                && tokens.stream().anyMatch(token -> token.is("DELETE") || token.is("UPDATE") || token.is("INTO"))) {
            throw HanaError.SYNTAX.with("a query cannot write");
        }
        this.query = isQuery
                ? connection.duck().prepareStatement(CalculationView.instantiate(Dialect.translate(tokens), tokens))
                : null;
    }

    public ResultSetMetaData getMetaData() throws SQLException {
        return Facade.of(ResultSetMetaData.class, StandInColumns.of(query().getMetaData()));
    }

    public ResultSet executeQuery() throws SQLException {
        connection.observer().beforeStatement(sql);
        Duck.bind(query(), new ArrayList<>(parameters.values()));
        try {
            return Facade.of(ResultSet.class, new StandInResult(connection, query().executeQuery()));
        } catch (SQLException e) {
            if (!cancelled && String.valueOf(e.getMessage()).contains("Invalid result set")) {
                failWithCause();
            }
            throw e;
        }
    }

    /** DuckDB's driver throws away the error of a result that streams, so the query runs again as one that doesn't. */
    private void failWithCause() throws SQLException {
        if (!connection.duck().getAutoCommit()) {
            connection.rollback();
        }
        Duck.run(
                connection.duck(),
                "CREATE OR REPLACE TEMP TABLE again AS SELECT max(hash(q)) FROM (" + Dialect.translate(tokens) + ") q",
                parameters.values().toArray());
    }

    public int executeUpdate() throws SQLException {
        if (query != null) {
            throw HanaError.UNSUPPORTED.with("the statement is a query");
        }
        return write(List.of(new ArrayList<>(parameters.values())));
    }

    public void addBatch() {
        batch.add(new ArrayList<>(parameters.values()));
    }

    public int[] executeBatch() throws SQLException {
        int[] counts = new int[batch.size()];
        Arrays.fill(counts, PreparedStatement.SUCCESS_NO_INFO);
        try {
            write(batch);
            return counts;
        } finally {
            batch.clear();
        }
    }

    public void cancel() throws SQLException {
        cancelled = true;
        if (query != null) {
            query.cancel();
        }
    }

    public void close() throws SQLException {
        if (query != null) {
            query.close();
        }
    }

    public void setFetchSize(int rows) {
        // A hint, and DuckDB has a size of its own.
    }

    public void setNull(int index, int type) {
        parameters.put(index, null);
    }

    public void setString(int index, String value) {
        parameters.put(index, value);
    }

    public void setBoolean(int index, boolean value) {
        parameters.put(index, String.valueOf(value));
    }

    public void setLong(int index, long value) {
        parameters.put(index, String.valueOf(value));
    }

    public void setDouble(int index, double value) {
        parameters.put(index, String.valueOf(value));
    }

    public void setBigDecimal(int index, BigDecimal value) {
        parameters.put(index, value.toPlainString());
    }

    public void setBytes(int index, byte[] value) {
        parameters.put(index, HexFormat.of().withPrefix("\\x").formatHex(value));
    }

    public void setDate(int index, Date value, Calendar calendar) {
        parameters.put(index, fields(value, calendar).toLocalDate().toString());
    }

    public void setTime(int index, Time value, Calendar calendar) {
        parameters.put(index, fields(value, calendar).toLocalTime().toString());
    }

    public void setTimestamp(int index, Timestamp value, Calendar calendar) {
        LocalDateTime seconds = fields(value, calendar);
        parameters.put(index, String.format(Locale.ROOT, "%1$tF %1$tT.%2$07d", seconds, value.getNanos() / 100));
    }

    @SuppressWarnings("JavaUtilDate") // JDBC's types
    private static LocalDateTime fields(java.util.Date value, Calendar calendar) {
        calendar.setTime(value);
        return LocalDateTime.of(
                calendar.get(Calendar.YEAR),
                calendar.get(Calendar.MONTH) + 1,
                calendar.get(Calendar.DAY_OF_MONTH),
                calendar.get(Calendar.HOUR_OF_DAY),
                calendar.get(Calendar.MINUTE),
                calendar.get(Calendar.SECOND));
    }

    private PreparedStatement query() throws SQLException {
        if (query == null) {
            throw HanaError.UNSUPPORTED.with("the statement is not a query");
        }
        return query;
    }

    private int write(List<List<@Nullable String>> rows) throws SQLException {
        connection.observer().beforeStatement(sql);
        String verb = tokens.getFirst().text();
        return connection.write(verb.equals("CREATE") || verb.equals("DROP"), () -> {
            int count = 0;
            switch (verb) {
                case "CREATE", "DROP" -> new Definitions(connection.duck()).run(tokens);
                case "UPSERT" -> Upsert.parse(tokens).run(connection.duck(), rows);
                case "INSERT", "UPDATE", "DELETE" -> {
                    for (List<@Nullable String> row : rows) {
                        count += Duck.run(connection.duck(), Dialect.translate(tokens), row.toArray());
                    }
                }
                default -> throw new Cursor(tokens).unexpected();
            }
            return count;
        });
    }
}
