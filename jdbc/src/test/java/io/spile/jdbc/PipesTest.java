package io.spile.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PipesTest {
    private static final int ROWS = 30_000;

    private Path pipe;
    private Sql sql;

    @BeforeEach
    void open(@TempDir Path folder) throws Exception {
        pipe = folder.resolve("numbers.csv");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        sql = Sql.open();
        sql.run("CREATE TABLE t (n INT); SET VARIABLE file = '" + pipe + "'");
    }

    @AfterEach
    void close() throws SQLException {
        sql.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO t FROM read_csv('%s')",
                "INSERT INTO t FROM '%s'",
                "INSERT INTO t FROM read_csv(?, header = true)",
                "INSERT INTO t FROM read_csv('file://%s')",
                "INSERT INTO t FROM read_csv([getvariable('file') || ''])",
                "INSERT INTO t FROM read_csv(format('{}', rtrim(concat('%s', repeat('-', 2)), '-')))",
                "INSERT INTO t FROM read_csv(\"%s\")",
                "INSERT INTO t FROM read_csv(list_transform(ARRAY['%s'::STRING], lambda x: x))",
                "COPY t FROM '%s' (HEADER)",
                "COPY t FROM (getvariable('file')) (HEADER)"
            })
    void aPipeGivesAllItsRowsHoweverItIsNamed(String statement) throws Exception {
        String numbers = IntStream.range(0, ROWS).mapToObj(String::valueOf).collect(joining("\n", "n\n", "\n"));
        Thread.ofPlatform().daemon().start(new FutureTask<>(() -> Files.writeString(pipe, numbers)));

        try (PreparedStatement insert = sql.connection().prepareStatement(statement.replace("%s", pipe.toString()))) {
            if (statement.contains("?")) {
                insert.setString(1, pipe.toString());
            }
            assertThat(insert.executeUpdate()).isEqualTo(ROWS);
        }
    }

    @Test
    void aViewCannotNameOne() {
        assertThatThrownBy(() -> sql.run("CREATE VIEW v AS FROM read_csv('" + pipe + "')"))
                .hasMessageContaining("only once");
    }

    @Test
    void aMacroIsGivenNone() throws SQLException {
        sql.run("CREATE MACRO numbers(file) AS TABLE FROM read_csv(file)");

        assertThatThrownBy(() -> sql.run("FROM numbers(file := '" + pipe + "')"))
                .hasMessageContaining("only once");
        assertThatThrownBy(() -> sql.run("FROM numbers(getvariable('file'))")).hasMessageContaining("only once");
        for (String statement : List.of(
                "FROM numbers(trim('%s'))",
                "CREATE MACRO piped(file := '%s') AS TABLE FROM read_csv(file)",
                "CREATE MACRO read_second(a, file) AS TABLE FROM read_csv(file); FROM read_second(1, '%s')")) {
            assertThatThrownBy(() -> sql.run(statement.formatted(pipe))).hasMessageContaining("only once");
        }
        assertThat(sql.row("SELECT length('" + pipe + "') > 0")).isEqualTo("true");
    }

    @Test
    void whatOnlyLooksLikeAReaderIsLeftAlone() throws Exception {
        Path file = Files.writeString(pipe.resolveSibling("plain.csv"), "n\n7\n");
        sql.run("""
                CREATE TABLE read_t(text VARCHAR);
                CREATE MACRO m(text) AS TABLE FROM read_csv(text || '');
                PREPARE p AS FROM read_csv($1)""");

        assertThat(sql.rows("EXECUTE p('" + file + "')"))
                .containsExactly("7")
                .isEqualTo(sql.rows("FROM m('" + file + "')"));
    }
}
