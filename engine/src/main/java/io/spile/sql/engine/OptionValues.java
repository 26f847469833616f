package io.spile.sql.engine;

import io.spile.sql.script.Option;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** Works out the options of a statement of Spile's. DuckDB evaluates the expressions, and so binds any parameters. */
final class OptionValues {
    private OptionValues() {}

    /** The query for all the expressions, if there are any. */
    static Optional<String> query(List<Option> options) {
        StringJoiner select = new StringJoiner(", ", "SELECT ", "").setEmptyValue("");
        for (Option option : options) {
            for (Option.Value value : option.values()) {
                if (value.isExpression()) {
                    select.add("(" + value.text() + ")::VARCHAR");
                }
            }
        }
        return Optional.of(select.toString()).filter(sql -> !sql.isEmpty());
    }

    /** The values of each option by its name, without those that are NULL. */
    static Map<String, List<String>> of(List<Option> options, Dispatch dispatch) throws SQLException {
        Map<String, List<String>> values = new LinkedHashMap<>();
        for (Option option : options) {
            // Such an item may be a piece of a password, so it is told by its position.
            if (option.name().isEmpty()
                    || (option.values().isEmpty() && !option.name().equals("read_only"))) {
                throw new IllegalArgumentException(
                        "Option " + (values.size() + 1) + " is not a name and then a value, as in CLIENT '100'");
            }
            if (values.put(option.name(), new ArrayList<>()) != null) {
                throw new IllegalArgumentException("The option " + option.name() + " is given twice");
            }
        }
        Optional<String> query = query(options);
        try (ResultSet row = query.isPresent() ? firstRow(dispatch, query.get()) : null) {
            int column = 0;
            for (Option option : options) {
                List<String> own = new ArrayList<>();
                for (Option.Value value : option.values()) {
                    String text = value.isExpression() && row != null ? row.getString(++column) : value.text();
                    if (text != null) {
                        own.add(text);
                    }
                }
                values.put(option.name(), own);
            }
        }
        return values;
    }

    /** DuckDB's message may quote any value, a parameter's too, so only the kind of error is passed on. */
    private static IllegalArgumentException unusable(SQLException failure) {
        String kind = String.valueOf(failure.getMessage()).replaceFirst("(?s):.*", "");
        return new IllegalArgumentException("Cannot work out the options (" + kind
                + "). Put commas between them, write text in single quotes, and set every parameter");
    }

    private static ResultSet firstRow(Dispatch dispatch, String query) {
        try {
            ResultSet rows = dispatch.query(query);
            if (!rows.next()) {
                rows.close();
                throw new SQLException("No row");
            }
            return rows;
        } catch (SQLException failure) {
            throw unusable(failure);
        }
    }
}
