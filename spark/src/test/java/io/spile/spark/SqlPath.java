package io.spile.spark;

import io.spile.demo.DemoSystem;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** The same demo system through the JDBC driver, and one spelling for the rows of both. */
final class SqlPath implements AutoCloseable {
    private final Connection connection;

    SqlPath(DemoSystem demo) throws SQLException {
        connection = DriverManager.getConnection("jdbc:spile:");
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE SECRET (TYPE sap_rfc, " + fields(demo.logon()) + ")");
            statement.execute("CREATE SECRET (TYPE http_basic, SCOPE '"
                    + demo.gateway().url() + "', " + fields(demo.httpLogon()) + ")");
        }
    }

    static String fields(Map<String, String> logon) {
        return logon.entrySet().stream()
                .map(field -> field.getKey() + " '" + field.getValue() + "'")
                .collect(Collectors.joining(", "));
    }

    void run(String text) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(text);
        }
    }

    /** Sorted. DuckDB spells dates and times itself, since JDBC's classes for them cannot hold every value. */
    List<String> rows(String query) throws SQLException {
        List<String> columns = new ArrayList<>();
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            try (ResultSet result = statement.executeQuery("DESCRIBE " + query)) {
                while (result.next()) {
                    columns.add(
                            switch (result.getString(2)) {
                                case "DATE", "TIME" -> "\"%s\"::VARCHAR".formatted(result.getString(1));
                                case "TIMESTAMP" -> "epoch_us(\"%s\")".formatted(result.getString(1));
                                case "BLOB" -> "lower(hex(\"%s\"))".formatted(result.getString(1));
                                default -> "\"%s\"".formatted(result.getString(1));
                            });
                }
            }
            try (ResultSet result =
                    statement.executeQuery("SELECT " + String.join(", ", columns) + " FROM (" + query + ")")) {
                while (result.next()) {
                    List<String> cells = new ArrayList<>();
                    for (int column = 1; column <= columns.size(); column++) {
                        cells.add(text(result.getObject(column)));
                    }
                    rows.add(String.join("|", cells));
                }
            }
        }
        return rows.stream().sorted().toList();
    }

    static List<String> rows(Dataset<Row> data) {
        return data.collectAsList().stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(column -> text(row.get(column)))
                        .collect(Collectors.joining("|")))
                .sorted()
                .toList();
    }

    private static String text(Object value) {
        return switch (value) {
            case null -> "NULL";
            case byte[] bytes -> HexFormat.of().formatHex(bytes);
            case BigDecimal number -> number.toPlainString();
            case LocalDateTime time -> Long.toString(ChronoUnit.MICROS.between(LocalDate.EPOCH.atStartOfDay(), time));
            default -> value.toString();
        };
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
