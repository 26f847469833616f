package io.spile.sql.plan;

import static java.util.stream.Collectors.joining;

import io.spile.duckdb.Hints;
import io.spile.duckdb.PlannedScan;
import io.spile.duckdb.Query;
import io.spile.duckdb.SqlText;
import io.spile.duckdb.Token;
import io.spile.sql.script.SqlStatement;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Gives a statement that reads SAP tables the {@link Hints} that let SAP send fewer rows. Its result stays the same. */
public final class HintPlanner {
    private static final Pattern PROMISING_WORDS = Pattern.compile(
            " (JOIN|EXISTS|ANY|SOME|(IN|=)( \\()+ (SELECT|FROM|WITH|VALUES)|[<>]=?|BETWEEN|LIMIT|(=|IN \\() ([0-9]+|[?$])) ");

    /** Each costs a bind of the statement. */
    private static final int MAX_REPAIRS = 64;

    private final Connection duckdb;
    private final Function<String, SqlStatement> tokenizer;
    private final Query query;
    private List<PlannedScan> explained = List.of();

    /** A statement, and how it binds. */
    private record Bound(SqlStatement statement, DryRuns.Binding binding) {}

    public HintPlanner(Connection duckdb, Function<String, SqlStatement> tokenizer, Query query) {
        this.duckdb = duckdb;
        this.tokenizer = tokenizer;
        this.query = query;
    }

    /** The statement for DuckDB to prepare, before its parameters have values. */
    public SqlStatement forPreparing(SqlStatement statement) throws SQLException {
        SqlStatement subject = statement.explained().orElse(statement);
        DryRuns dryRuns = new DryRuns(duckdb, tokenizer, query, ParameterValues.unknown());
        Optional<Bound> bound = mayGain(subject) ? repaired(subject, dryRuns) : Optional.empty();
        return bound.map(found -> replace(statement, subject, found.statement()))
                .orElse(statement);
    }

    /** The statement to run. */
    public SqlStatement plan(SqlStatement statement, BoundQueries queries) throws SQLException {
        SqlStatement subject = statement.explained().orElse(statement);
        boolean comparesTuples = TupleComparison.isIn(subject);
        boolean needsBinding = mayGain(subject) || statement.drawsPlan() || subject.calls(NotationGuard.CONVERSION);
        if (!comparesTuples && !needsBinding) {
            return statement;
        }
        DryRuns dryRuns = new DryRuns(duckdb, tokenizer, query, ParameterValues.of(statement, queries));
        Optional<Bound> bound = needsBinding ? repaired(subject, dryRuns) : Optional.empty();
        // Only a statement that binds tells the types of its tuples.
        SqlStatement valid = bound.map(Bound::statement).orElse(subject);
        SqlStatement meant = comparesTuples ? TupleComparison.repaired(valid, dryRuns) : valid;
        if (!meant.equals(valid)
                && (bound.isPresent() || (!needsBinding && !meant.queryTokens().isEmpty()))) {
            bound = repaired(meant, dryRuns);
        }
        if (bound.isEmpty()) {
            return replace(statement, subject, meant);
        }
        if (bound.get().binding().error().isEmpty()) {
            NotationGuard.check(bound.get().statement(), bound.get().binding().tables(), dryRuns);
        }
        // The number of a hint that was stored with a view, or copied from a plan, would meet another's.
        boolean takesHints =
                bound.get().binding().error().isEmpty() && !subject.storesQuery() && !subject.calls(Hints.MARK);
        SqlStatement planned =
                takesHints ? hinted(bound.get(), dryRuns, queries) : bound.get().statement();
        if (statement.drawsPlan()) {
            explained = dryRuns.bind(planned, true).tables();
        }
        return replace(statement, subject, planned);
    }

    /** The SQL that gives the outcome of a statement which {@link #plan} gave. An EXPLAIN has run when this returns. */
    public String answerTo(SqlStatement planned, BoundQueries queries) throws SQLException {
        return explained.isEmpty() ? planned.text() : explanation(planned, explained, queries);
    }

    private SqlStatement replace(SqlStatement statement, SqlStatement subject, SqlStatement planned) {
        return planned.equals(subject)
                ? statement
                : tokenizer.apply(statement.text().substring(0, subject.start() - statement.start()) + planned.text());
    }

    /** A look at the words spares most statements a bind. */
    private static boolean mayGain(SqlStatement statement) {
        String words = statement.queryTokens().stream()
                .map(token -> token.kind() == Token.Kind.STRING ? "''" : token.text())
                .collect(joining(" ", " ", " "))
                .toUpperCase(Locale.ROOT);
        int from = words.indexOf(" FROM ");
        boolean joinsByComma = from >= 0
                && words.indexOf(" , ", from) >= 0
                && words.indexOf(" , ", from) < words.lastIndexOf(" WHERE ");
        return from >= 0 && (joinsByComma || PROMISING_WORDS.matcher(words).find());
    }

    /** Nothing if the statement reads no SAP table. An error that is left is for DuckDB to report. */
    private static Optional<Bound> repaired(SqlStatement original, DryRuns dryRuns) throws SQLException {
        SqlStatement statement = original;
        Optional<Bound> before = Optional.empty();
        for (int attempt = 0; attempt < MAX_REPAIRS; attempt++) {
            DryRuns.Binding binding = dryRuns.bind(statement, true);
            if (binding.tables().isEmpty()) {
                break;
            }
            if (before.isPresent() && Repairs.isInVain(binding)) {
                return before;
            }
            before = Optional.of(new Bound(statement, binding));
            Optional<String> repaired = Repairs.of(statement, binding, dryRuns);
            if (repaired.isEmpty()) {
                return before;
            }
            statement = dryRuns.tokenize(repaired.get());
        }
        return Optional.empty();
    }

    private SqlStatement hinted(Bound bound, DryRuns dryRuns, BoundQueries queries) throws SQLException {
        SqlStatement statement = bound.statement();
        HintCandidates found = HintCandidates.in(statement, dryRuns);
        boolean joins = !found.links().isEmpty() || statement.tokens().stream().anyMatch(token -> token.is("JOIN"));
        JoinSides sides = new JoinSides(joins ? bound.binding().tables() : List.of(), query);
        HintCandidates chosen = found.withLinks(sides.worthwhile(found.links()));
        SqlStatement hinted = dryRuns.tokenize(chosen.edits().applyTo(statement.text()));
        // A relation within a subquery has lost its hidden columns. An outer table's rowid would stand in unnoticed.
        boolean works = !chosen.isEmpty()
                && statement.tokens().stream().noneMatch(token -> token.is("rowid") || token.is("\"rowid\""))
                && dryRuns.bind(hinted, false).error().isEmpty();
        sides.estimate(query.hints());
        works = works && chosen.switchOn(query.hints(), PhysicalPlan.of(hinted.text(), queries));
        sides.estimate(query.hints());
        return works ? hinted : statement;
    }

    /**
     * Adds to DuckDB's answer to {@code EXPLAIN} what the SAP tables will be asked, for which its plan has no place. It runs
     * the statement, and gives a query for the longer answer that takes the same parameters.
     */
    private static String explanation(SqlStatement explain, List<PlannedScan> scans, BoundQueries queries)
            throws SQLException {
        StringJoiner rows = new StringJoiner(", ", "VALUES ", "");
        try (ResultSet plans = queries.query(explain.text())) {
            while (plans.next()) {
                rows.add(row(plans.getString(1), plans.getString(2)));
            }
        }
        rows.add(row(
                "sap_requests",
                scans.stream().flatMap(scan -> scan.explanation().stream()).collect(joining("", "\n", ""))));
        return "SELECT explain_key, explain_value FROM (%s) AS plans(explain_key, explain_value), (%s)"
                .formatted(rows, ParameterValues.rowOf(explain));
    }

    private static String row(String key, String value) {
        return "(" + SqlText.literal(key) + ", " + SqlText.literal(value) + ")";
    }
}
