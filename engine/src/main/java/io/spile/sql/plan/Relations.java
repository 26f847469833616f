package io.spile.sql.plan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spile.duckdb.Hints;
import io.spile.duckdb.PlannedScan;
import io.spile.duckdb.SqlText;
import io.spile.duckdb.Token;
import io.spile.spi.scan.Notation;
import io.spile.spi.scan.Source;
import io.spile.sql.plan.Relation.Field;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds out from DuckDB what the relations of a query hold, by binding each of them alone. */
final class Relations {
    private static final Pattern BRACKETED_QUERY =
            Pattern.compile("\\([( ]*(SELECT|FROM|WITH|VALUES)\\b", Pattern.CASE_INSENSITIVE);

    private final QueryTree tree;
    private final DryRuns dryRuns;
    private final JsonNode selectAll;
    private final Map<Span, Optional<Relation>> known = new LinkedHashMap<>();
    private final Map<Span, String> queries = new HashMap<>();

    Relations(QueryTree tree, DryRuns dryRuns) throws SQLException {
        this.tree = tree;
        this.dryRuns = dryRuns;
        this.selectAll = dryRuns.parse("FROM (SELECT 1)");
    }

    /** A leaf of a FROM clause. Nothing if it cannot stand alone, as one that is lateral, or is a sample. */
    Optional<Relation> ofLeaf(JsonNode leaf, List<JsonNode> ctes) throws SQLException {
        Optional<Span> span = tree.spanOf(leaf);
        if (span.isEmpty()
                || leaf.hasNonNull("sample")
                || !Json.is(leaf, "type", "BASE_TABLE", "TABLE_FUNCTION", "SUBQUERY")) {
            return Optional.empty();
        }
        String name = nameOf(leaf);
        if (!Json.is(leaf, "type", "SUBQUERY")) {
            return bind(span.get(), leaf, ctes, name, "", " AS " + SqlText.identifier(name));
        }
        // The alias of a subquery is not part of its span, and so stays where it is.
        return bind(span.get(), leaf, ctes, name, columnAliases(Json.texts(leaf.path("column_name_alias"))), "");
    }

    /** The subquery of an IN. Nothing if it refers to the query around it. */
    Optional<Relation> ofSubquery(JsonNode in, int width, List<JsonNode> ctes) throws SQLException {
        Optional<Span> span = tree.spanOf(in).flatMap(this::bracketedQuery);
        if (span.isEmpty()) {
            return Optional.empty();
        }
        List<String> names =
                IntStream.range(0, width).mapToObj(column -> "key" + column).toList();
        ObjectNode leaf = subquery(in.path("subquery").path("node")).put("alias", "keys");
        names.forEach(leaf.putArray("column_name_alias")::add);
        return bind(span.get(), leaf, ctes, "", columnAliases(names), "")
                .filter(relation -> relation.fields().size() == width);
    }

    /** A column, or a value that is worked out from those of one relation, as a {@link KeyExpression} allows. */
    Optional<Field> fieldOrKey(JsonNode expression, Function<JsonNode, Optional<Field>> columns) throws SQLException {
        Optional<Relation> owner = KeyExpression.relationOf(expression, columns);
        if (owner.isEmpty() || expression.has("column_names")) {
            return columns.apply(expression);
        }
        ObjectNode select = (ObjectNode) dryRuns.parse("SELECT 1");
        select.putArray("select_list").add(KeyExpression.unqualified(expression));
        // The join may never get to a row for which it fails.
        String sql = "TRY(" + dryRuns.unparse(select).substring("SELECT ".length()) + ")";
        String query = "SELECT %s AS key FROM (%s)"
                .formatted(sql, queries.get(owner.get().span()));
        return Json.read(describe(query).columns())
                .valueStream()
                .findFirst()
                .map(column -> owner.get().computed(sql, column));
    }

    /** Those of the SAP columns that a field passes on unchanged. DuckDB shows which they are, by pushing a mark down to them. */
    Set<Notation> notations(Field field) throws SQLException {
        String query = "FROM (%s) WHERE %s(0, %s)"
                .formatted(queries.get(field.relation().span()), Hints.MARK, field.sql());
        return dryRuns.bind(dryRuns.tokenize(query), true).scans().stream()
                .flatMap(PlannedScan::markedNotations)
                .collect(toSet());
    }

    void addTo(Edits edits) {
        known.values().forEach(relation -> relation.ifPresent(found -> found.addTo(edits)));
    }

    private Optional<Relation> bind(
            Span span, JsonNode leaf, List<JsonNode> ctes, String name, String innerAlias, String outerAlias)
            throws SQLException {
        if (!known.containsKey(span)) {
            ObjectNode query = select(leaf);
            for (JsonNode with : ctes.reversed()) {
                query.putObject("cte_map").set("map", with);
                query = select(subquery(query));
            }
            String sql = dryRuns.unparse(query);
            queries.put(span, sql);
            DryRuns.Binding binding = describe(sql);
            List<Source> tables =
                    binding.tables().stream().map(PlannedScan::source).toList();
            known.put(
                    span,
                    Optional.of(new Relation(span, name, innerAlias, outerAlias, Json.read(binding.columns()), tables))
                            .filter(relation -> !relation.fields().isEmpty()));
        }
        return known.getOrDefault(span, Optional.empty());
    }

    /** A plan that reads a CSV file has no form in JSON, and DESCRIBE does not show collations. */
    private DryRuns.Binding describe(String query) throws SQLException {
        return dryRuns.bind(
                dryRuns.tokenize("SELECT __spile_row FROM (" + query + ") AS __spile_row WHERE false"), true);
    }

    /** The span of an ANY is that of the whole comparison, and its brackets may hold a list in place of a query. */
    private Optional<Span> bracketedQuery(Span term) {
        List<Token> tokens = dryRuns.tokenize(term.of(tree.sql())).tokens();
        int opening = tokens.size() - 1;
        for (int depth = 0; opening > 0; opening--) {
            depth += tokens.get(opening).is(")") ? 1 : tokens.get(opening).is("(") ? -1 : 0;
            if (depth == 0) {
                break;
            }
        }
        Span brackets = new Span(term.start() + tokens.get(opening).start(), term.end());
        return Optional.of(brackets)
                .filter(found -> BRACKETED_QUERY.matcher(found.of(tree.sql())).lookingAt());
    }

    private ObjectNode select(JsonNode from) {
        return selectAll.<ObjectNode>deepCopy().set("from_table", from);
    }

    private ObjectNode subquery(JsonNode query) {
        ObjectNode leaf = selectAll.path("from_table").deepCopy();
        leaf.withObjectProperty("subquery").set("node", query);
        return leaf;
    }

    private static String columnAliases(List<String> names) {
        return names.isEmpty() ? "" : names.stream().map(SqlText::identifier).collect(joining(", ", " AS t(", ")"));
    }

    /** Without an alias, a file is called as its name is up to the first dot. */
    private static String nameOf(JsonNode leaf) {
        String file = leaf.path("table_name").asText();
        return Stream.of(
                        leaf.path("alias").asText(),
                        leaf.path("function").path("function_name").asText(),
                        file.contains(".") ? file.replaceAll(".*[/\\\\]|\\..*", "") : file)
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("unnamed_subquery");
    }
}
