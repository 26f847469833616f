package io.spile.sql.plan;

import com.fasterxml.jackson.databind.JsonNode;
import io.spile.duckdb.SqlText;
import io.spile.duckdb.Token;
import io.spile.sql.plan.Relation.Field;
import io.spile.sql.script.SqlStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes DuckDB take two things that it refuses, and that anybody writes who queries SAP. */
final class Repairs {
    private static final Pattern TEXT_AGAINST_INTEGER =
            Pattern.compile("Cannot (compare|mix) values of type (VARCHAR and (type )?%1$s|%1$s and (type )?VARCHAR)\\b"
                    .formatted("U?(INTEGER_LITERAL|TINYINT|SMALLINT|INTEGER|BIGINT)"));
    private static final Pattern NAME = Pattern.compile("[\\p{L}_\"].*", Pattern.DOTALL);
    private static final Set<String> ORDERINGS = Set.of("<", "<=", ">", ">=");

    private Repairs() {}

    /** The statement without the cause of its error, if that is one of the two. */
    static Optional<String> of(SqlStatement statement, DryRuns.Binding failed, DryRuns dryRuns) throws SQLException {
        Edits edits = new Edits();
        if (failed.error().contains("duplicate alias")) {
            nameFunctions(QueryTree.of(statement, dryRuns), edits);
        } else if (TEXT_AGAINST_INTEGER.matcher(failed.error()).lookingAt()) {
            // DuckDB does the same by itself for = and for a list of numbers.
            List<Span> numbers = new ArrayList<>();
            columnComparedAt(statement, failed.errorPosition()).ifPresent(numbers::add);
            if (numbers.isEmpty()) {
                numbers.addAll(inTupleAt(QueryTree.of(statement, dryRuns), failed.errorPosition(), dryRuns));
            }
            numbers.forEach(column -> edits.surround(column, "CAST(", " AS HUGEINT)"));
        }
        return Optional.of(edits.applyTo(statement.text())).filter(edited -> !edited.equals(statement.text()));
    }

    /** Whether the last cast went to the side that was a number already. */
    static boolean isInVain(DryRuns.Binding repaired) {
        return repaired.error().matches("(?s)Cannot compare values of type HUGEINT and (type )?VARCHAR.*");
    }

    /** A call without an alias has its function's name, so two tables would both be called sap_read_table. */
    private static void nameFunctions(QueryTree tree, Edits edits) {
        for (QueryTree.Select select : tree.selects()) {
            List<String> names = new ArrayList<>();
            for (JsonNode leaf : QueryTree.leaves(select.node().path("from_table"))) {
                String name = leaf.path("function").path("function_name").asText();
                if (!name.isEmpty() && leaf.path("alias").asText().isEmpty()) {
                    names.add(name);
                    int count = Collections.frequency(names, name);
                    tree.spanOf(leaf)
                            .filter(_ -> count > 1)
                            .ifPresent(
                                    call -> edits.surround(call, "", " AS " + SqlText.identifier(name + "_" + count)));
                }
            }
        }
    }

    /** The text columns of a tuple for which the subquery at a position has integers. The error does not say which. */
    private static List<Span> inTupleAt(QueryTree tree, int position, DryRuns dryRuns) throws SQLException {
        Relations relations = new Relations(tree, dryRuns);
        List<Span> columns = new ArrayList<>();
        for (QueryTree.Select select : tree.selects()) {
            for (JsonNode in : select.node().path("where_clause").findParents("subquery_type")) {
                if (tree.spanOf(in).filter(span -> span.start() == position).isEmpty()) {
                    continue;
                }
                List<JsonNode> parts = QueryTree.parts(in.path("child"));
                NameScope scope = new JoinFinder(relations).scope(select.node().path("from_table"), select.ctes());
                List<Field> keys = relations
                        .ofSubquery(in, parts.size(), select.ctes())
                        .map(Relation::fields)
                        .orElse(List.of());
                IntStream.range(0, keys.size())
                        .filter(at -> keys.get(at).isInteger())
                        .mapToObj(parts::get)
                        .filter(part -> scope.field(part).map(Field::type).equals(Optional.of("VARCHAR")))
                        .forEach(part -> tree.spanOf(part).ifPresent(columns::add));
            }
        }
        return columns;
    }

    /** DuckDB points at the start of a comparison, at the keyword of a BETWEEN, and at the subquery of an IN. */
    private static Optional<Span> columnComparedAt(SqlStatement statement, int position) {
        List<Token> tokens = statement.tokens();
        int at = 0;
        while (at < tokens.size() && tokens.get(at).start() - statement.start() != position) {
            at++;
        }
        if (at == 0 || at + 2 >= tokens.size()) {
            return Optional.empty();
        }
        at += tokens.get(at).is("-") && at + 3 < tokens.size() ? 1 : 0;
        int first = at;
        boolean isList = tokens.get(at).is("(") && tokens.get(at - 1).is("IN");
        if (isList || tokens.get(at).is("BETWEEN") || tokens.get(at).is("NOT")) {
            first = at - 1;
            while (first > 0
                    && (tokens.get(first).is("NOT") || tokens.get(first).is("IN"))) {
                first--;
            }
            while (first >= 2 && tokens.get(first - 1).is(".")) {
                first -= 2;
            }
        } else if (!isName(tokens.get(at))
                && ORDERINGS.contains(tokens.get(at + 1).text())) {
            first = at + 2;
        }
        int last = first;
        while (last + 2 < tokens.size() && tokens.get(last + 1).is(".")) {
            last += 2;
        }
        // Within a longer expression the cast would change what that means.
        boolean standsAlone =
                isBoundary(tokens, first - 1) && isBoundary(tokens, last + 1) && !statement.has(last + 1, "(");
        return isName(tokens.get(first)) && standsAlone
                ? Optional.of(Span.ofTokens(statement, tokens.get(first), tokens.get(last)))
                : Optional.empty();
    }

    private static boolean isName(Token token) {
        return token.kind() == Token.Kind.WORD && NAME.matcher(token.text()).matches();
    }

    private static boolean isBoundary(List<Token> tokens, int at) {
        return at < 0
                || at >= tokens.size()
                || tokens.get(at).kind() == Token.Kind.WORD
                || ORDERINGS.contains(tokens.get(at).text())
                || Stream.of("(", ")", ",").anyMatch(tokens.get(at)::is);
    }
}
