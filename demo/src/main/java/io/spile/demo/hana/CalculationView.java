package io.spile.demo.hana;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The one calculation view, a cube over the orders. HANA builds such a view anew for each query, and sums its measure
 * over the attributes that the query has no use for. A star in a subquery does not keep them.
 */
final class CalculationView {
    private static final String SCHEMA = "_SYS_BIC";
    private static final String NAME = "demo/ORDER_CUBE";
    private static final List<String> ATTRIBUTES = List.of("ITEM", "UPDATED");

    static final List<String> DEFINITIONS = List.of(
            "CREATE SCHEMA " + SCHEMA,
            "CREATE VIEW " + SCHEMA + ".\"" + NAME + "\" AS SELECT ITEM, UPDATED, AMOUNT FROM DEMO.ORDERS");

    private CalculationView() {}

    /** @param sql the query for DuckDB, which these tokens were translated to */
    static String instantiate(String sql, List<Token> tokens) {
        String name = Token.quote(NAME);
        if (!sql.contains(name)) {
            return sql;
        }
        boolean selectsAll = IntStream.range(1, tokens.size())
                .takeWhile(i -> !tokens.get(i).is("FROM"))
                .anyMatch(i -> tokens.get(i).is("*") && !tokens.get(i - 1).is("("));
        String attributes = ATTRIBUTES.stream()
                .filter(attribute -> selectsAll
                        || tokens.stream().anyMatch(token -> token.text().equals(attribute)))
                .map(attribute -> attribute + ", ")
                .collect(Collectors.joining());
        String cube = "(SELECT " + attributes + "sum(AMOUNT)::DECIMAL(15, 2) AS AMOUNT FROM DEMO.ORDERS GROUP BY ALL)";
        return sql.replace(SCHEMA + " . " + name, cube).replace(Token.quote(SCHEMA) + " . " + name, cube);
    }
}
