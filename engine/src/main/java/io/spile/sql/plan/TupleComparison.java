package io.spile.sql.plan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.spile.sql.script.SqlStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Makes the parts of tuples compare as they would alone. DuckDB reads {@code CONNID = 400} as a comparison of numbers, and {@code DMBTR =
 * '12.5'} too. Between tuples it makes text of both sides instead, finds that 0400 is not 400, and says nothing.
 */
final class TupleComparison {
    /** A number as text, with its sign, digits and decimals apart from the zeros that mean nothing. */
    private static final String DIGITS = "^(-?)0*(\\d+)(?:\\.0*|(\\.\\d*[1-9])0*)?$";

    private static final String BARE_DIGITS = "\\1\\2\\3";

    private static final Pattern TEXT_AND_OTHER =
            Pattern.compile("Cannot mix values of type (?:VARCHAR and (%1$s)|(%1$s) and VARCHAR) in CASE"
                    .formatted("[A-Z_ ]+?(?:\\(\\d+,\\d+\\))?"));
    private static final Pattern NUMBER_TYPE =
            Pattern.compile("U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL.*|DOUBLE|FLOAT");
    private static final Pattern TEXT = Pattern.compile("'[^']*+'");
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\s*\\d++(\\.\\d*+)?");

    private static final Pattern CONSTANT = Pattern.compile("(')[^']*+'|\\b\\d++\\b");

    /** Each costs up to two binds of the statement. */
    private static final int MAX_PLACES = 64;

    private final SqlStatement statement;
    private final SqlStatement withValues;
    private final DryRuns dryRuns;
    private final Edits edits = new Edits();

    /**
     * The parts that have one position in the tuples of a comparison.
     *
     * @param probed the same, where parameters have been replaced by their values
     */
    private record Place(List<Span> parts, List<Span> probed) {}

    private TupleComparison(SqlStatement statement, DryRuns dryRuns) {
        this.statement = statement;
        this.withValues = dryRuns.tokenize(dryRuns.parameters().inline(statement));
        this.dryRuns = dryRuns;
    }

    static boolean isIn(SqlStatement statement) {
        return !new TupleFinder(statement).places().isEmpty();
    }

    static SqlStatement repaired(SqlStatement statement, DryRuns dryRuns) throws SQLException {
        String edited = new TupleComparison(statement, dryRuns).repair();
        return edited.equals(statement.text()) ? statement : dryRuns.tokenize(edited);
    }

    /** The part as it was written, if it is one whose zeros {@link #repaired} has dropped. */
    static Optional<JsonNode> original(JsonNode part) {
        List<JsonNode> arguments = QueryTree.arguments(part);
        return Json.is(part, "function_name", "regexp_replace")
                        && arguments.size() == 3
                        && Json.is(arguments.get(1).path("literal"), "text", DIGITS)
                        && Json.is(arguments.get(2).path("literal"), "text", BARE_DIGITS)
                ? Optional.of(arguments.getFirst().path("child"))
                : Optional.empty();
    }

    private String repair() throws SQLException {
        List<Place> places = places();
        String error = probe(places, TupleComparison::asVarchar);
        if (error.isEmpty()) {
            repairWhereUnbound(places);
        } else if (places.size() <= MAX_PLACES) {
            for (Place place : places) {
                repair(place);
            }
        } else if (error.contains("Cannot mix")) {
            throw new SQLException(
                    "Tuples compare text with other types in a statement that has more than " + MAX_PLACES
                            + " different comparisons within tuples. Give both sides one type, and text its leading zeros");
        }
        return edits.applyTo(statement.text());
    }

    /** Those that differ only in their constants count as one, as in a long chain of ORs. */
    private List<Place> places() {
        List<TupleFinder.Place> written = new TupleFinder(statement).places();
        List<TupleFinder.Place> probed = new TupleFinder(withValues).places();
        Map<List<Object>, Place> alike = new LinkedHashMap<>();
        for (int at = 0; written.size() == probed.size() && at < written.size(); at++) {
            TupleFinder.Place place = probed.get(at);
            Set<String> forms = place.parts().stream()
                    .map(part -> formOf(part.of(withValues.text())))
                    .collect(toSet());
            Place all = alike.computeIfAbsent(
                    List.of(place.clause(), forms), _ -> new Place(new ArrayList<>(), new ArrayList<>()));
            all.parts.addAll(written.get(at).parts());
            all.probed.addAll(place.parts());
        }
        return List.copyOf(alike.values());
    }

    private static String formOf(String expression) {
        return CONSTANT.matcher(expression).replaceAll("$1");
    }

    private void repair(Place place) throws SQLException {
        Optional<String> type = typeAgainstText(probe(List.of(place), TupleComparison::asVarchar));
        if (type.isEmpty()) {
            return;
        }
        // Text that is written out takes the other side's type, while a column of text may hold other values too.
        if (!probe(List.of(place), UnaryOperator.identity()).contains("Cannot mix")) {
            IntStream.range(0, place.parts.size())
                    .filter(at -> is(TEXT, place.probed.get(at)))
                    .forEach(at -> edits.surround(place.parts.get(at), "CAST(", " AS " + type.get() + ")"));
        } else if (NUMBER_TYPE.matcher(type.get()).matches()) {
            place.parts.forEach(this::dropZeros);
        }
    }

    /** DuckDB binds a PIVOT only when it runs, and a macro with parameters when it is used. A number there can only mean a number. */
    private void repairWhereUnbound(List<Place> places) throws SQLException {
        List<Place> withNumbers = places.stream()
                .filter(place -> place.probed.stream().anyMatch(part -> is(NUMBER, part)))
                .toList();
        if (!withNumbers.isEmpty()
                && probe(withNumbers, _ -> "CASE WHEN false THEN NULL::VARCHAR ELSE 1 END")
                        .isEmpty()) {
            withNumbers.stream().flatMap(place -> place.parts.stream()).forEach(part -> {
                // A BOOLEAN equals 1 or 0.
                edits.surround(part, "replace(replace(CAST(", " AS VARCHAR), 'true', '1'), 'false', '0')");
                dropZeros(part);
            });
        }
    }

    private void dropZeros(Span part) {
        edits.surround(part, "regexp_replace(CAST(", " AS VARCHAR), '%s', '%s')".formatted(DIGITS, BARE_DIGITS));
    }

    /** A CASE refuses to mix text with other types, and so has DuckDB tell them. Gives its error, which is about the first such place. */
    private String probe(List<Place> places, UnaryOperator<String> asBranch) throws SQLException {
        Edits probes = new Edits();
        for (Place place : places) {
            String branches = place.probed.stream()
                    .map(part -> part.of(withValues.text()))
                    // One constant of each form will do.
                    .collect(toMap(TupleComparison::formOf, asBranch, (first, _) -> first, LinkedHashMap::new))
                    .values()
                    .stream()
                    .collect(joining(" WHEN false THEN ", "CASE WHEN false THEN ", " ELSE "));
            probes.surround(place.probed.getFirst(), branches, " END");
        }
        return dryRuns.bind(dryRuns.tokenize(probes.applyTo(withValues.text())), false)
                .error();
    }

    /** Text in quotes would else take whatever type its place asks for. */
    private static String asVarchar(String part) {
        return TEXT.matcher(part).matches() ? "NULL::VARCHAR" : part;
    }

    private static Optional<String> typeAgainstText(String error) {
        return TEXT_AND_OTHER
                .matcher(error)
                .results()
                .findFirst()
                .map(found -> Objects.requireNonNullElse(found.group(1), found.group(2))
                        .replace("_LITERAL", ""));
    }

    private boolean is(Pattern constant, Span part) {
        return constant.matcher(part.of(withValues.text())).matches();
    }
}
