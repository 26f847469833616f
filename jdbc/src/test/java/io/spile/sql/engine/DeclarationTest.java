package io.spile.sql.engine;

import static io.spile.spi.scan.ColumnType.Simple.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.jdbc.Sql;
import io.spile.spi.Declaration;
import io.spile.spi.Parameter;
import io.spile.spi.Setting;
import io.spile.spi.ValueType;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.RowSource;
import io.spile.sql.Features;
import io.spile.sql.catalogue.SqlFunction;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeclarationTest {
    private static final List<Column> TEXT = List.of(new Column("text", VARCHAR));
    private static final Parameter<String> NAME = Parameter.required("name", ValueType.VARCHAR, "");
    private static final Parameter<Long> TIMES = Parameter.required("times", ValueType.INTEGER, "");
    private static final Parameter<List<Object>> MORE = Parameter.varargs("more", ValueType.ANY, "");
    private static final Parameter<Long> THREADS = Parameter.named("THREADS", ValueType.UINTEGER, "");
    private static final Parameter<List<String>> COLUMNS = Parameter.named("columns", ValueType.VARCHAR.list(), "");
    private static final Setting<Long> SIZE = Setting.of("test_size", ValueType.UINTEGER, 7L, "")
            .alsoNamed("test_budget")
            .checkedBy(size -> {
                if (size == 13) {
                    throw new IllegalArgumentException("Not 13");
                }
            });

    private final AtomicInteger binds = new AtomicInteger();
    private final AtomicInteger runs = new AtomicInteger();
    private final Declaration[] declarations = {
        SIZE,
        SqlFunction.named("echo", "Says its arguments")
                .example("FROM echo('x')")
                .parameters(NAME, MORE, THREADS, COLUMNS)
                .pragma(
                        TEXT,
                        call -> List.of(
                                List.of(List.of(call.get(NAME), call.get(MORE), call.find(THREADS), call.find(COLUMNS))
                                        .toString()))),
        SqlFunction.named("size", "").rows(TEXT, call -> List.of(List.of("" + call.setting(SIZE)))),
        SqlFunction.named("act", "").parameters(NAME).table(call -> {
            binds.incrementAndGet();
            return call.once(TEXT, () -> List.of(List.of("run " + runs.incrementAndGet())));
        }),
        SqlFunction.named("columnless", "").table(_ -> new RowSource(List.of(), List::of)),
        SqlFunction.named("times", "")
                .parameters(NAME, TIMES)
                .scalar(VARCHAR, call -> call.get(NAME).repeat(Math.toIntExact(call.get(TIMES))))
    };
    private Sql sql;

    @BeforeEach
    void open() throws SQLException {
        sql = Sql.open(":memory:declarations", declarations);
    }

    @AfterEach
    void close() throws SQLException {
        sql.close();
    }

    @Test
    void argumentsArriveAsJavaValues() throws SQLException {
        assertThat(sql.row("FROM echo('a', 1, 2.50, {'X': [DATE '2026-01-02']}, threads=4, COLUMNS := ['b', 'c'])"))
                .isEqualTo("[a, [1, 2.50, {X=[2026-01-02]}], Optional[4], Optional[[b, c]]]");
        assertThat(sql.row("FROM echo('a', threads => NULL)")).isEqualTo("[a, [], Optional.empty, Optional.empty]");
    }

    @Test
    void aPragmaTakesTheSameArguments() throws SQLException {
        assertThat(sql.row("PRAGMA echo('it''s', 1, threads=4, columns=['b, c', 'd''e'])"))
                .isEqualTo("[it's, [1], Optional[4], Optional[[b, c, d'e]]]");
    }

    @Test
    void aNullThatCannotBeUsedNamesItsParameter() {
        assertThatThrownBy(() -> sql.row("FROM echo(NULL)")).hasMessage("The parameter name of echo cannot take NULL");
        assertThatThrownBy(() -> sql.row("FROM echo('a', columns=['b', NULL])"))
                .hasMessageContaining("parameter columns");
    }

    @Test
    void duckDbShowsTheDescription() throws SQLException {
        assertThat(sql.row("SELECT description, examples[1] FROM duckdb_functions() "
                        + "WHERE function_name = 'echo' AND function_type = 'table'"))
                .isEqualTo("Says its arguments|FROM echo('x')");
    }

    @Test
    void aScalarFunctionWorksOnEveryKindOfVector() throws SQLException {
        assertThat(sql.row("SELECT times('ä', 2), times(NULL, 2)")).isEqualTo("ää|null");
        assertThat(
                        sql.row(
                                "SELECT count(*) FROM (SELECT nullif(i % 20, 3)::INT AS n, 'ab' || i AS s FROM range(5000) t(i) "
                                        + "WHERE i % 7 > 0) WHERE times(s, n) IS DISTINCT FROM repeat(s, n) "
                                        + "OR times('a text of some length', n) IS DISTINCT FROM repeat('a text of some length', n)"))
                .isEqualTo("0");
        assertThatThrownBy(() -> sql.row("SELECT times('a', -1)")).hasMessageContaining("count is negative");
    }

    @Test
    void aSettingBelongsToItsConnectionUnlessItIsGlobal() throws SQLException {
        try (Sql other = Sql.open(":memory:declarations", declarations)) {
            sql.run("SET test_budget = 8");
            assertThat(sql.row("FROM size()")).isEqualTo("8");
            assertThat(other.row("FROM size()")).isEqualTo("7");

            sql.run("SET GLOBAL test_budget = 9");
            assertThat(other.row("FROM size()")).isEqualTo("9");

            sql.run("RESET test_size");
            assertThat(sql.row("SELECT current_setting('test_budget')")).isEqualTo(sql.row("FROM size()"));
        }
    }

    @Test
    void aRefusedValueChangesNothing() throws SQLException {
        assertThatThrownBy(() -> sql.run("SET test_budget = 13")).hasMessageContaining("Not 13");
        assertThatThrownBy(() -> sql.run("SET test_size = NULL")).hasMessageContaining("test_size cannot take NULL");
        assertThat(sql.row("FROM size()")).isEqualTo("7");
    }

    @Test
    void aPreparedStatementSeesTheSettingsOfEachExecution() throws SQLException {
        try (PreparedStatement size = sql.connection().prepareStatement("FROM size()")) {
            sql.run("SET test_size = 1");
            assertThat(Sql.rows(size.executeQuery())).containsExactly("1");
        }
    }

    @Test
    void nothingRunsUntilTheStatementIsExecuted() throws SQLException {
        sql.run("EXPLAIN FROM act('x'); DESCRIBE FROM act('x'); CREATE VIEW v AS FROM act('x'); PREPARE p AS FROM v");
        try (PreparedStatement prepared = sql.connection().prepareStatement("FROM act('x'); FROM act('y')")) {
            assertThat(prepared.getMetaData().getColumnName(1)).isEqualTo("text");
            assertThat(runs).hasValue(0);
            assertThat(Sql.rows(prepared.executeQuery())).containsExactly("run 2");
            assertThat(Sql.rows(prepared.executeQuery())).containsExactly("run 4");
        }
    }

    @Test
    void oneExecutionBindsAndRunsACallOnce() throws SQLException {
        assertThat(sql.rows("WITH c AS NOT MATERIALIZED (FROM act('x')) FROM c UNION ALL FROM c"))
                .containsExactly("run 1", "run 1");
        assertThat(binds).hasValue(1);
    }

    @Test
    void aSourceWithoutColumnsLeavesTheDatabaseUsable() throws SQLException {
        assertThatThrownBy(() -> sql.run("FROM columnless()")).hasMessageContaining("has no columns");
        assertThat(sql.row("SELECT 1")).isEqualTo("1");
    }

    @Test
    void everyDeclarationIsDescribedAndHasItsOwnName() {
        List<Declaration> all = Features.ALL.all(Declaration.class);
        assertThat(all).extracting(Declaration::description).noneMatch(String::isBlank);
        assertThat(all).extracting(each -> each.getClass() + each.name()).doesNotHaveDuplicates();
        assertThat(Features.ALL.all(SqlFunction.class))
                .filteredOn(function -> !function.isInternal())
                .allSatisfy(function -> assertThat(function.example()).contains(function.name()));
    }
}
