package io.spile.server.catalog;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.spile.duckdb.SqlText;
import io.spile.server.syntax.Names;
import io.spile.sql.state.Queries;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Keeps the catalogue of a database: its tables and views, and those of what is attached to it, without Spile's and dlt's own. Only
 * {@link #refresh} asks SAP, and once for each attached table.
 */
public final class Publication {
    private static final String RELATIONS = """
            SELECT database_name, schema_name, name, is_view, comment, database_name = ?, __spile_is_attached(database_name)
            FROM (SELECT database_name, schema_name, table_name AS name, false AS is_view, comment, internal, temporary FROM duckdb_tables()
                  UNION ALL SELECT database_name, schema_name, view_name, true, comment, internal, temporary FROM duckdb_views())
            WHERE NOT internal AND NOT temporary AND schema_name NOT IN ('spile_state', 'spile_log') AND NOT regexp_matches(name, '^_(spile|dlt)_')
            ORDER BY ALL""";
    private static final String COLUMNS = """
            SELECT database_name, schema_name, table_name, column_name, data_type, NOT is_nullable, comment FROM duckdb_columns()
            WHERE list_contains(from_json(?, '["VARCHAR"]'), database_name) AND column_name IS NOT NULL ORDER BY column_index""";
    private static final String KEYS = """
            SELECT database_name, schema_name, table_name, unnest(constraint_column_names) FROM duckdb_constraints()
            WHERE list_contains(from_json(?, '["VARCHAR"]'), database_name) AND constraint_type = 'PRIMARY KEY'""";

    private final Oids oids = new Oids();
    private final Map<List<String>, List<String>> replicaKeys = new ConcurrentHashMap<>();
    private final Consumer<String> warnings;
    private final Set<String> changed = ConcurrentHashMap.newKeySet();
    private volatile Catalog catalog = new Catalog(oids, List.of());
    private boolean isComplete;

    /** @param isLive whether it stands for a table of an attached system */
    private record Listed(List<String> name, boolean isView, Optional<String> comment, boolean isOwn, boolean isLive) {
        String inDuckDb() {
            return name.stream().map(SqlText::identifier).collect(joining("."));
        }

        String schema() {
            boolean isMain = name.get(1).equals("main");
            return isOwn
                    ? (isMain ? Catalog.PUBLIC : name.get(1))
                    : name.getFirst() + (isMain ? "" : "_" + name.get(1));
        }
    }

    public Publication(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    public Catalog catalog() {
        return catalog;
    }

    /** Whether nothing was left out, as a view is while SAP is down. */
    public synchronized boolean isComplete() {
        return isComplete;
    }

    /** For the next refresh. DuckDB does not know a replica's key, since its index would slow every load. */
    public void noteKey(String schema, String table, List<String> key) {
        replicaKeys.put(List.of(schema, table), key);
    }

    /** Has the next refresh describe a relation anew, whatever its kind. */
    public void noteChange(String qualifiedName) {
        changed.add(qualifiedName);
    }

    /**
     * @param connection has not changed its database with USE
     * @param withViews whether those are described anew too
     */
    public synchronized void refresh(Connection connection, boolean withViews) throws SQLException {
        String own = Queries.rows(connection, "SELECT current_database()", row -> row.getString(1))
                .getFirst();
        List<Listed> listed = Queries.rows(
                connection,
                RELATIONS,
                row -> new Listed(
                        name(row),
                        row.getBoolean(4),
                        Optional.ofNullable(row.getString(5)),
                        row.getBoolean(6),
                        row.getBoolean(7)),
                own);
        Map<String, Relation> earlier =
                catalog.published().stream().collect(Collectors.toMap(Relation::inDuckDb, relation -> relation));
        ArrayNode databases = JsonNodeFactory.instance.arrayNode();
        Set<String> outdated = Set.copyOf(changed);
        changed.removeAll(outdated);
        Predicate<Listed> isKept = each -> each.isView()
                && !outdated.contains(Names.quoted(each.schema()) + "."
                        + Names.quoted(each.name().getLast()))
                && (!withViews || (each.isLive() && earlier.containsKey(each.inDuckDb())));
        listed.stream()
                .filter(isKept.negate())
                .map(each -> each.name().getFirst())
                .distinct()
                .forEach(databases::add);
        Map<List<String>, List<Attribute>> columns = byRelation(
                connection,
                COLUMNS,
                databases,
                row -> Attribute.of(
                        row.getString(4), row.getString(5), row.getBoolean(6), Optional.ofNullable(row.getString(7))));
        Map<List<String>, List<String>> keys = byRelation(connection, KEYS, databases, row -> row.getString(4));

        isComplete |= withViews;
        Map<String, Relation> published = new LinkedHashMap<>();
        for (Listed each : listed) {
            Optional<Relation> known = Optional.ofNullable(earlier.get(each.inDuckDb()));
            List<String> key = keys.getOrDefault(
                    each.name(),
                    each.isOwn() ? replicaKeys.getOrDefault(each.name().subList(1, 3), List.of()) : List.of());
            Optional<Relation> described = isKept.test(each)
                    ? Optional.empty()
                    : describe(connection, each, columns.getOrDefault(each.name(), List.of()), key);
            described.or(() -> known).ifPresent(relation -> add(published, relation));
        }
        catalog = new Catalog(oids, published.values());
    }

    private void add(Map<String, Relation> published, Relation relation) {
        boolean isSystem =
                Set.of(SystemTables.CATALOG, SystemTables.INFORMATION).contains(relation.schema());
        if (isSystem || published.putIfAbsent(relation.qualifiedName(), relation) != null) {
            warnings.accept(relation.inDuckDb() + " is not published, since the name " + relation.qualifiedName()
                    + " is taken");
        }
    }

    private Optional<Relation> describe(Connection connection, Listed listed, List<Attribute> noted, List<String> key) {
        try {
            // DuckDB's list has a view's columns as they once were. For an attached table that it lacks, this tells
            // why.
            List<Attribute> attributes = !listed.isView() || (listed.isLive() && !noted.isEmpty())
                    ? noted
                    : bound(connection, listed, noted);
            boolean hasKey = attributes.stream().map(Attribute::name).toList().containsAll(key);
            boolean hidesRows =
                    listed.isView() && !listed.isLive() && ViewPlans.hidesRows(connection, listed.inDuckDb());
            return Optional.of(new Relation(
                    listed.schema(),
                    listed.name().getLast(),
                    listed.isView() && !listed.isLive(),
                    hidesRows,
                    hidesRows ? ViewPlans.computed(connection, listed.inDuckDb(), attributes) : Set.of(),
                    listed.inDuckDb(),
                    attributes,
                    hasKey ? key : List.of(),
                    listed.comment()));
        } catch (SQLException e) {
            isComplete = false;
            warnings.accept("Cannot describe " + listed.inDuckDb() + " for clients. " + e.getMessage());
            return Optional.empty();
        }
    }

    private static List<Attribute> bound(Connection connection, Listed view, List<Attribute> noted)
            throws SQLException {
        Map<String, Optional<String>> comments =
                noted.stream().collect(Collectors.toMap(Attribute::name, Attribute::comment));
        return Queries.rows(
                connection,
                "DESCRIBE SELECT * FROM " + view.inDuckDb(),
                row -> Attribute.of(
                        row.getString(1),
                        row.getString(2),
                        false,
                        comments.getOrDefault(row.getString(1), Optional.empty())));
    }

    private static <T> Map<List<String>, List<T>> byRelation(
            Connection connection, String sql, ArrayNode databases, Queries.Reading<T> reading) throws SQLException {
        return Queries.rows(connection, sql, row -> Map.entry(name(row), reading.of(row)), databases.toString())
                .stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    }

    private static List<String> name(ResultSet row) throws SQLException {
        return List.of(row.getString(1), row.getString(2), row.getString(3));
    }
}
