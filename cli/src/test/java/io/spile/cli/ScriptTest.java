package io.spile.cli;

import static io.spile.cli.Outcome.printed;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spile.sql.Features;
import io.spile.sql.catalogue.SqlFunction;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
    private static final String SCRIPT = "-- it's a; comment\nSELECT 'ä;\nb' AS a;\n\nSELECT 2 AS b";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"box", "csv", "json", "jsonl", "arrow"})
    void onlyQueriesPrint(String format) {
        assertThat(printed(format, """
                CREATE SECRET s (TYPE sap_rfc, ASHOST 'h', SYSNR '00', CLIENT '001', USER 'u', PASSWD 'p');
                CREATE SECRET h (TYPE http); DROP SECRET s; DROP SECRET h; SET threads = 1; LOAD erpl;
                BEGIN; CREATE TABLE t AS SELECT 1 a, 2 b; INSERT INTO t VALUES (3, 4); COMMIT; CHECKPOINT;
                CREATE TABLE p AS PIVOT t ON a USING sum(b); ATTACH ':memory:' AS m; USE m; PRAGMA disable_profiling""")).isEmpty();
    }

    @Test
    void aScriptThatLeavesTheWorkOfABapiUnsavedFails() {
        String book = "BEGIN; FROM sap_rfc_invoke('BAPI_FLBOOKING_CREATEFROMDATA');";

        assertThat(Outcome.of("--demo", "-c", book).failure())
                .contains("ends within a transaction", "BAPI_TRANSACTION_COMMIT");
        assertThat(Outcome.of("--demo", "-c", book + " ROLLBACK").status()).isZero();
    }

    @Test
    void aResultWhoseColumnsDependOnTheDataIsWhole() {
        assertThat(printed("csv", """
                CREATE TABLE t AS SELECT range % 2 a, range b FROM range(4);
                PIVOT t ON a USING sum(b);
                INSERT INTO t VALUES (7, 8) RETURNING b;
                PREPARE q AS SELECT $1 AS x; EXECUTE q('y')""")).isEqualTo("0,1\n2,4\nb\n8\nx\ny\n");
    }

    @Test
    void aScriptReadsTheEnvironment() {
        assertThat(printed("csv", """
                CREATE SECRET s (TYPE http_basic, USERNAME getenv('HOME'), PASSWORD getenv('PATH'));
                SELECT secret_string LIKE '%' || getenv('HOME') || '%' AS named, getenv('HOME') AS home,
                    length(getenv('NOT_SET_ANYWHERE')) AS unset FROM duckdb_secrets()""")).isEqualTo("named,home,unset\ntrue," + System.getenv("HOME") + ",0\n");
    }

    @Test
    void aScriptAsWindowsSavesItGivesTheSameRows() throws Exception {
        for (String text : List.of(
                SCRIPT, "\uFEFF" + SCRIPT.replace("\n", "\r\n") + ";\r\n\r\n", SCRIPT.replace("\n\n", "\n\uFEFF"))) {
            Path file = Files.writeString(folder.resolve("my script.sql"), text);
            assertThat(Outcome.of("--format", "CSV", "-f", file.toString()).success())
                    .isEqualTo("a\n\"ä;\nb\"\nb\n2\n");
        }
    }

    @Test
    void anotherEncodingIsNamedAsTheCause() {
        for (Charset charset : List.of(UTF_16, UTF_16LE, ISO_8859_1)) {
            Outcome outcome = Outcome.withInput(SCRIPT.getBytes(charset));
            assertThat(outcome.failure()).contains("standard input, line ", "Save the script as UTF-8");
            assertThat(outcome.out()).isEmpty();
        }
    }

    @Test
    void theFirstErrorEndsAScriptAndRollsBack() {
        String database = folder.resolve("my.duckdb").toString();
        String script = "CREATE TABLE t AS SELECT 1 a;\nFROM t;\nBEGIN; DELETE FROM t;\n\nSELECT\n  nope;\nCOMMIT;";

        Outcome outcome = Outcome.withInput(script.getBytes(UTF_8), "--format", "csv", database);

        assertThat(outcome.failure())
                .contains("standard input, line 5: ", "nope")
                .doesNotContain("whole result");
        assertThat(outcome.out()).isEqualTo("a\n1\n");
        assertThat(Outcome.of(database, "--format", "csv", "-c", "FROM t").success())
                .isEqualTo("a\n1\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"box", "csv", "json", "jsonl"})
    void aResultThatFailsHalfwayIsLeftOpen(String format) {
        String sql =
                "SET streaming_buffer_size = '100KB'; SELECT if(range < 400000, range, error('halfway')) n FROM range(500000)";

        Outcome outcome = Outcome.of("--format", format, "-c", sql);

        assertThat(outcome.failure()).contains("halfway", "not the whole result");
        assertThat(outcome.out().lines().reduce((_, last) -> last).orElseThrow())
                .matches("(│ +|\\{\"n\":)?\\d+( │|})?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT 1; /* SELECT 2;", "SELECT 1; SELECT 'a; SELECT 2;"})
    void whatIsLeftOpenAtTheEndIsAnError(String script) {
        assertThat(Outcome.of("-c", script).failure()).containsIgnoringCase("unterminated");
    }

    @Test
    void noMistakeShowsAPassword() {
        for (String[] arguments : List.of(
                new String[] {"-c", "CREATE SECRET (TYPE sap_rfc, USER 'u' PASSWD 'hunter2')"},
                new String[] {"-c", "CREAT SECRET (TYPE sap_rfc, PASSWD 'hunter2')"},
                new String[] {"-c", "CREATE SECRET (TYPE sap_rfc, PASSWD 'hunter2"},
                new String[] {"-c", "CREATE", "SECRET", "(PASSWD", "hunter2)"},
                new String[] {"-c", "SELECT 1", "-c", "CREATE SECRET (PASSWD 'hunter2')"},
                new String[] {"--password=hunter2"},
                new String[] {"-c", ".hunter2"})) {
            assertThat(Outcome.of(arguments).failure()).doesNotContain("hunter2");
        }
    }

    @Test
    void misuseIsExplained() {
        assertThat(Outcome.of("--format", "xml").failure()).contains("xml", "JSONL");
        assertThat(Outcome.of("-c", "SELECT 1", "-f", "x").failure()).contains("not both");
        assertThat(Outcome.of("-f", "missing.sql").failure()).contains("missing.sql", "No such file");
        assertThat(Outcome.of("-f", folder.toString()).failure()).contains("Is a directory");
        assertThat(Outcome.of("SELECT 1;").failure()).contains("SQL goes after -c");
        assertThat(Outcome.of("demo", "--sysnr", "100").failure()).contains("00 to 99");
        assertThat(Outcome.of("demo", "--sysnr", "x").failure())
                .contains("--sysnr takes a whole number", "See spile demo --help");
        assertThat(Outcome.of("-c").failure()).contains("-c SQL");
        assertThat(Outcome.of("run").failure()).contains("PIPELINE.toml");
        assertThat(Outcome.of("--dem").failure()).contains("There is no option --dem");
        assertThat(Outcome.of("-phunter").failure() + Outcome.of("-pHunter2").failure())
                .contains("There is no option -p")
                .doesNotContain("unter");
        assertThat(Outcome.of("-f", "run").failure()).contains("Can't read run");
        assertThat(Outcome.of("-c", ".maxrows 0").failure()).contains(".maxrows COUNT");
    }

    @Test
    void nothingBeforeASubcommandIsPassedOver() {
        Outcome outcome = Outcome.of("-c", "CREATE SECRET (PASSWD 'hunter2')", "doctor");

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.failure())
                .contains("-c does not go with spile doctor")
                .doesNotContain("hunter2");
        assertThat(Outcome.of("x.duckdb", "run", "x.toml").failure()).contains("A database does not go with spile run");
    }

    @Test
    void everyWayToWriteTheOptionsMeansTheSame() {
        String database = folder.resolve("x.duckdb").toString();
        Outcome.of(database, "-c", "CREATE TABLE t AS SELECT 1 a").success();

        for (String[] arguments : List.of(
                new String[] {"--format", "csv", "-c", "FROM t", database},
                new String[] {database, "--format=csv", "-cFROM t"},
                new String[] {database, "--format=csv", "-c=FROM t WHERE a=1"},
                new String[] {"-c", "-- a comment\nFROM t", "--format", "Csv", "--", database})) {
            assertThat(Outcome.of(arguments).success()).isEqualTo("a\n1\n");
        }
    }

    @Test
    void dotCommandsWorkInScripts() throws Exception {
        Path inner = Files.writeString(folder.resolve("Inner file.sql"), "CREATE TABLE t (a INT);");

        assertThat(printed("box", ".mode csv\n.read '" + inner + "'\n.tables\n.quit\nSELECT nope"))
                .isEqualTo("name\nt\n");
    }

    @Test
    void aScriptThatReadsItselfIsStopped() throws Exception {
        Path loop = folder.resolve("loop.sql");
        Files.writeString(loop, ".read " + loop);

        assertThat(Outcome.of("-f", loop.toString()).failure()).contains("only 16 deep");
    }

    @Test
    void helpCoversEveryFunction() {
        List<SqlFunction> functions = Features.ALL.all(SqlFunction.class).stream()
                .filter(each -> !each.isInternal())
                .toList();
        StringBuilder script = new StringBuilder(".help\n.help SAP_RFC\n");
        functions.forEach(
                function -> script.append(".help ").append(function.name()).append('\n'));

        Outcome outcome = Outcome.of("-c", script.toString());

        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains(".maxrows COUNT", "snc_partnername");
        assertThat(functions)
                .isNotEmpty()
                .allSatisfy(function -> assertThat(outcome.err())
                        .contains(
                                function.description(),
                                function.example().lines().findFirst().orElseThrow()));
    }

    @Test
    void aWordNearASubcommandIsAMistake() {
        for (String word : List.of("doctr", "Doctor", "dcotor", "doctors", "docter", "dcotr")) {
            assertThat(Outcome.of(word).failure()).contains("Did you mean doctor?");
            assertThat(Path.of(word)).doesNotExist();
        }
        assertThat(Outcome.of("help").failure()).contains("Did you mean --help?");
        assertThat(Outcome.of("version").failure()).contains("Did you mean --version?");
    }

    @Test
    void lambdasMayHaveAnArrow() {
        assertThat(Outcome.printed("csv", "SELECT list_transform([1], x -> x + 1)[1] a"))
                .isEqualTo("a\n2\n");
    }

    @Test
    void theDemoRunsWhereDigitsAreNotAscii() {
        Locale before = Locale.getDefault(Locale.Category.FORMAT);
        Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag("ar-EG"));
        try {
            assertThat(Outcome.of(
                                    "--demo",
                                    "--format",
                                    "csv",
                                    "-c",
                                    "SELECT CARRID FROM sap_read_table('SCARR') WHERE CARRID = 'LH'")
                            .success())
                    .isEqualTo("CARRID\nLH\n");
        } finally {
            Locale.setDefault(Locale.Category.FORMAT, before);
        }
    }
}
