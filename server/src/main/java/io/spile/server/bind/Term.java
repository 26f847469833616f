package io.spile.server.bind;

import static java.util.stream.Collectors.joining;

import io.spile.server.error.PgException;
import io.spile.server.type.BaseType;
import io.spile.server.type.PgType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An expression that is bound.
 *
 * @param sql for DuckDB, where it has exactly the type that stands for this one. It needs no brackets around it.
 */
record Term(String sql, PgType type, Origin origin) {
    private static final String QUOTED = "\"(?:[^\"]++|\"\")*+\"";
    private static final Pattern COLUMN = Pattern.compile("t\\d++\\.(?:c\\d++|" + QUOTED + ")");
    private static final Pattern ALIAS = Pattern.compile("'[^']*+'|" + QUOTED + "|\\b(t\\d++)\\b");
    private static final Pattern COLUMN_OUTSIDE_TEXT = Pattern.compile("'[^']*+'|(" + COLUMN + ")");

    sealed interface Origin {}

    record Computed() implements Origin {}

    /** @param text as PostgreSQL would read it, or null for NULL */
    record Constant(@Nullable String text) implements Origin {}

    /**
     * A condition that fails on no row, and so may be shown any.
     *
     * @param isStrict whether it is never true of columns that are NULL
     */
    record Harmless(boolean isStrict) implements Origin {}

    /** A parameter of a statement that is only described. */
    record Pending(int number) implements Origin {}

    Term(String sql, PgType type) {
        this(sql, type, new Computed());
    }

    static Term condition(String sql) {
        return new Term("(" + sql + ")", BaseType.BOOL.type());
    }

    static Term cast(String sql, PgType type) {
        return new Term("CAST(" + sql + " AS " + type.inDuckDb() + ")", type);
    }

    static String join(List<Term> terms, String separator) {
        return terms.stream().map(Term::sql).collect(joining(separator));
    }

    Term as(PgType other) {
        return new Term(sql, other);
    }

    String text() {
        return type.isText() ? sql : "CAST(" + sql + " AS VARCHAR)";
    }

    boolean isUnknown() {
        return type.is(BaseType.UNKNOWN);
    }

    Optional<String> constant() {
        return origin instanceof Constant(String text) ? Optional.ofNullable(text) : Optional.empty();
    }

    /**
     * Its text, where that decides what DuckDB is given.
     *
     * @param standIn for a value that is not known yet, or NULL
     */
    String constant(String what, String standIn) {
        if (isComputed()) {
            throw PgException.unsupported(what + " that is no constant or parameter");
        }
        return constant().orElse(standIn);
    }

    boolean isComputed() {
        return origin instanceof Computed || origin instanceof Harmless;
    }

    /** The aliases of the tables that it refers to. */
    Set<String> tables() {
        return found(ALIAS);
    }

    /** The columns that it refers to, as its SQL has them. */
    Set<String> columns() {
        return found(COLUMN_OUTSIDE_TEXT);
    }

    private Set<String> found(Pattern pattern) {
        return pattern.matcher(sql)
                .results()
                .flatMap(found -> Stream.ofNullable(found.group(1)))
                .collect(Collectors.toSet());
    }

    /** Whether no row can make it fail. */
    boolean isHarmless() {
        return origin instanceof Harmless || COLUMN.matcher(sql).matches() || tables().isEmpty();
    }

    /** A test of values. One of a condition is never strict: {@code (a IS NULL) = true} holds where a is NULL. */
    static Term test(String sql, List<Term> values, boolean isStrict) {
        return combined(sql, values, isStrict && values.stream().noneMatch(value -> value.origin instanceof Harmless));
    }

    /** A condition that cannot fail unless one of its parts does. */
    static Term combined(String sql, List<Term> parts, boolean isStrict) {
        return parts.stream().allMatch(Term::isHarmless)
                ? new Term("(" + sql + ")", BaseType.BOOL.type(), new Harmless(isStrict))
                : condition(sql);
    }

    boolean isNull() {
        return origin.equals(new Constant(null));
    }
}
