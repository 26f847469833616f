package io.spile.server.catalog;

import static java.util.stream.Collectors.joining;

import io.spile.duckdb.SqlText;
import io.spile.server.syntax.Names;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A table or view that clients may read.
 *
 * @param hidesRows whether it is a view that may leave out some rows of what it reads
 * @param computed the attributes of such a view that DuckDB may work out for those rows too, if a condition names them
 * @param inDuckDb its whole name there, or empty for a system table
 * @param key the names of some attributes, or none
 */
public record Relation(
        String schema,
        String name,
        boolean isView,
        boolean hidesRows,
        Set<String> computed,
        String inDuckDb,
        List<Attribute> attributes,
        List<String> key,
        Optional<String> comment) {
    /** How the error of {@link #checkOfTypes} begins. The relation's name follows. */
    public static final String CHANGED = "a column has changed its type in ";

    /**
     * A condition that fails if a column no longer has its type, as after a change in SAP or in a file. Its values would otherwise be
     * rounded to the old one. DuckDB decides it before it reads a row.
     *
     * @param query whose columns count
     */
    public Optional<String> checkOfTypes(String alias, String query) {
        String same = attributes.stream()
                .filter(attribute -> attribute.storedType().matches("[A-Z_ ]+(\\(\\d+,\\d+\\))?(\\[])?"))
                .filter(attribute -> query.contains(alias + "." + SqlText.identifier(attribute.name())))
                .map(attribute -> "typeof(%s.%s) = '%s'"
                        .formatted(alias, SqlText.identifier(attribute.name()), attribute.storedType()))
                .collect(joining(" AND "));
        return Optional.of("CASE WHEN %s THEN true ELSE error(%s) END"
                        .formatted(same, SqlText.literal(CHANGED + qualifiedName())))
                .filter(_ -> !same.isEmpty());
    }

    public boolean isSystem() {
        return inDuckDb.isEmpty();
    }

    public String qualifiedName() {
        return Names.quoted(schema) + "." + Names.quoted(name);
    }

    String keyName() {
        return name + "_pkey";
    }

    /** From 1. */
    List<Long> keyNumbers() {
        List<String> names = attributes.stream().map(Attribute::name).toList();
        return key.stream().map(column -> names.indexOf(column) + 1L).toList();
    }

    String keyList() {
        return key.stream().map(Names::quoted).collect(joining(", ", "(", ")"));
    }
}
