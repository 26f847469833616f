package io.spile.duckdb;

import java.util.Map;
import java.util.StringJoiner;

/** A call of a table function, with one argument by position and the others by name. */
public record TableCall(String function, String argument, Map<String, String> named) {
    public TableCall {
        named = Map.copyOf(named);
    }

    public String sql() {
        StringJoiner call = new StringJoiner(", ", function + "(", ")").add(SqlText.literal(argument));
        named.forEach((name, value) -> call.add(SqlText.identifier(name) + " := " + SqlText.literal(value)));
        return call.toString();
    }
}
