package io.spile.pipeline.system;

import io.spile.duckdb.SqlText;
import io.spile.jdbc.SpileDriver;
import io.spile.pipeline.config.Tree;
import io.spile.sources.odata.http.HttpSystem;
import io.spile.sources.scan.Column;
import io.spile.sources.scan.ColumnType;
import io.spile.sources.scan.RowSource;
import io.spile.sources.scan.Source;
import io.spile.sources.scan.SourceException;
import io.spile.sources.scan.Threads;
import io.spile.sql.Features;
import io.spile.sql.catalogue.Call;
import io.spile.sql.catalogue.Catalogue;
import io.spile.sql.catalogue.Feature;
import io.spile.sql.catalogue.Setting;
import io.spile.sql.catalogue.SqlFunction;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * One SQL statement that lasts as long as a run. So the run has what any statement has: settings, secrets, the RFC
 * backend, traces, a demo system if it wants one, and a single attempt at a wrong password.
 */
public final class Session implements AutoCloseable {
    private static final String FUNCTION = "__spile_session";

    private final CompletableFuture<Call> call = new CompletableFuture<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final Map<Object, Object> shared = new ConcurrentHashMap<>();
    private final boolean isDemo;
    private final Thread statement;

    /** @param settings Spile's, by their names in SQL */
    public Session(boolean isDemo, Tree settings) {
        this.isDemo = isDemo;
        settings.only(Features.ALL.all(Setting.class).stream()
                .flatMap(setting -> ((Setting<?>) setting).names().stream())
                .toList());
        this.statement = Thread.ofPlatform().daemon().name("spile-session").start(() -> run(settings));
        try {
            call.join();
        } catch (CompletionException e) {
            throw Threads.unchecked(Objects.requireNonNull(e.getCause()));
        }
    }

    /** A connection of Spile's driver that knows one function more. */
    public static Connection connect(String database, Properties properties, SqlFunction function) throws SQLException {
        Catalogue catalogue = Features.ALL.with(Feature.of("spile", "Pipelines", function));
        return Objects.requireNonNull(new SpileDriver(() -> catalogue).connect("jdbc:spile:" + database, properties));
    }

    public boolean isDemo() {
        return isDemo;
    }

    /** Gives the settings and the secrets. */
    public Call call() {
        return call.join();
    }

    /** The run's one object for a key, which is closed with the session if it can be. */
    <T> T shared(Object key, Class<T> type, Supplier<T> create) {
        return type.cast(shared.computeIfAbsent(key, _ -> create.get()));
    }

    @Override
    public void close() {
        shared.values().stream().filter(HttpSystem.class::isInstance).forEach(each -> ((HttpSystem) each).close());
        ended.complete(true);
        try {
            statement.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run(Tree settings) {
        Properties properties = new Properties();
        properties.setProperty("demo", String.valueOf(isDemo));
        properties.setProperty("threads", "1");
        try (Connection connection =
                        connect("", properties, SqlFunction.named(FUNCTION, "").table(this::hold));
                Statement sql = connection.createStatement()) {
            for (Map.Entry<String, Tree> setting : settings.entries().entrySet()) {
                set(connection, setting.getKey(), setting.getValue());
            }
            sql.execute("FROM " + FUNCTION + "()");
        } catch (SQLException e) {
            call.completeExceptionally(new SourceException(String.valueOf(e.getMessage()), e));
        } catch (RuntimeException | Error e) {
            call.completeExceptionally(e);
        }
    }

    private static void set(Connection connection, String name, Tree value) {
        String text = value.node().isBoolean() ? value.node().asText() : value.text();
        try (Statement sql = connection.createStatement()) {
            sql.execute("SET " + name + " = " + SqlText.literal(text));
        } catch (SQLException e) {
            throw value.mistake(
                    String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
        }
    }

    private Source hold(Call running) {
        call.complete(running);
        ended.join();
        return new RowSource(List.of(new Column("ended", ColumnType.Simple.BOOLEAN)), List::of);
    }
}
