package io.spile.sql.engine;

import io.spile.duckdb.Closing;
import io.spile.duckdb.Failures;
import io.spile.duckdb.Query;
import io.spile.sources.scan.Source;
import io.spile.sql.catalogue.Delta;
import io.spile.sql.catalogue.Scope;
import io.spile.sql.catalogue.SqlFunction;
import io.spile.sql.script.SqlStatement;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** The one place that decides whether an execution has delivered the rows of its {@link Delta}s. */
final class Deliveries implements AutoCloseable {
    private final Execution execution;
    private final Connection duckdb;
    private final List<WatchedDelta> bound = new CopyOnWriteArrayList<>();
    private final List<WatchedDelta> uncut = new ArrayList<>();
    private final List<Delta> delivered = new ArrayList<>();
    private final Held held = new Held();
    private volatile boolean ownsTransaction;

    private interface Step {
        void run() throws SQLException;
    }

    /** Deltas that are released when a scope ends. */
    private static final class Held implements AutoCloseable {
        final List<Delta> deltas = new CopyOnWriteArrayList<>();

        @Override
        public void close() {
            List<Delta> ending = List.copyOf(deltas);
            deltas.clear();
            Closing.each(ending, Delta::release);
        }
    }

    Deliveries(Execution execution, Connection duckdb) {
        this.execution = execution;
        this.duckdb = duckdb;
    }

    Source bind(String function, Delta delta) {
        WatchedDelta watched = new WatchedDelta(function, delta);
        bound.add(watched);
        return watched;
    }

    /**
     * Looks at the plan of a statement that names a delta function. That has to happen before it runs: afterwards the
     * table that it created is in the way, and any error aborts the user's transaction.
     */
    void before(SqlStatement statement, Dispatch dispatch) throws SQLException {
        Optional<SqlStatement> executed = statement.executed().filter(this::callsDelta);
        if (executed.isEmpty()) {
            return;
        }
        Plan plan = Plan.of(executed.get().text(), dispatch);
        boolean resultIsKept = dispatch.keepsRows() && !statement.startsWith("EXPLAIN");
        for (WatchedDelta watched : bound) {
            Set<Plan.Fate> fates = plan.fates(watched.function(), resultIsKept);
            if (fates.size() > 1) {
                throw new SQLException("This statement takes some rows of " + watched.function()
                        + " whole and puts a LIMIT on others, so it is unclear whether they are delivered."
                        + " Store the delta in a table first");
            }
            if (!fates.isEmpty()) {
                prepare(watched);
            }
            if (fates.contains(Plan.Fate.KEPT)) {
                uncut.add(watched);
            }
        }
    }

    /** For a statement that has succeeded. */
    void after() throws SQLException {
        for (WatchedDelta watched : uncut) {
            if (watched.wasReadToItsEnd()) {
                deliver(watched.delta());
            }
        }
        if (ownsTransaction) {
            beforeCommit(delivered, duckdb, execution.query());
            Statements.run(duckdb, "COMMIT");
            ownsTransaction = false;
        }
    }

    /** For a transaction of the user's that is about to commit. */
    static void beforeCommit(Scope transaction, Connection duckdb, Query query) {
        beforeCommit(transaction.get(Held.class, Held::new).deltas, duckdb, query);
    }

    private static void beforeCommit(List<Delta> deltas, Connection duckdb, Query query) {
        for (Delta delta : deltas) {
            query.run(() -> {
                try {
                    delta.beforeCommit(duckdb);
                } catch (RuntimeException failure) {
                    throw new IllegalStateException("Nothing was committed. " + Failures.message(failure), failure);
                }
                return delta;
            });
        }
    }

    @Override
    public void close() {
        try (held) {
            if (ownsTransaction) {
                ownsTransaction = false;
                execution.session().transactions().abandon();
            }
        }
    }

    private boolean callsDelta(SqlStatement statement) {
        return execution.session().catalogue().all(SqlFunction.class).stream()
                .anyMatch(function -> function.body() instanceof SqlFunction.Table table
                        && table.isDelta()
                        && statement.calls(function.name()));
    }

    private void prepare(WatchedDelta watched) throws SQLException {
        if (!ownsTransaction && !execution.session().inTransaction()) {
            Statements.run(duckdb, "BEGIN");
            ownsTransaction = true;
        }
        held.deltas.add(watched.delta());
        cancellably(() -> watched.delta().prepare(duckdb));
        watched.allow();
    }

    private void deliver(Delta delta) throws SQLException {
        try {
            cancellably(() -> delta.record(duckdb));
        } catch (SQLException | RuntimeException failure) {
            // DuckDB has seen the statement succeed, and would let the user commit its rows.
            abortTransaction();
            throw failure;
        }
        delivered.add(delta);
        execution.afterCommit(delta::confirm);
        execution.session().transactions().scope().ifPresent(transaction -> {
            transaction.get(Held.class, Held::new).deltas.add(delta);
            held.deltas.remove(delta);
        });
    }

    private void cancellably(Step step) throws SQLException {
        Optional<SQLException> failure = execution.query().run(() -> {
            try {
                step.run();
                return Optional.empty();
            } catch (SQLException e) {
                return Optional.of(e);
            }
        });
        if (failure.isPresent()) {
            throw failure.get();
        }
    }

    @SuppressWarnings("EmptyCatch")
    private void abortTransaction() {
        try {
            Statements.run(duckdb, "SELECT error('A delta could not be recorded')");
        } catch (SQLException _) {
            // The error is the purpose.
        }
    }
}
