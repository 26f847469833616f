package io.spile.sql.secret;

import static io.spile.spi.scan.ColumnType.Simple.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.connectors.rfc.RfcSecret;
import io.spile.jdbc.Sql;
import io.spile.spi.Parameter;
import io.spile.spi.scan.Column;
import io.spile.sql.catalogue.SqlFunction;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretsTest {
    private static final String ADDRESS = "TYPE sap_rfc, ASHOST 'sap.invalid', SYSNR '00', CLIENT '100', USER 'ANNA'";
    private static final SqlFunction PASSWORD = SqlFunction.named("password_of", "")
            .parameters(Parameter.SECRET)
            .rows(
                    List.of(new Column("password", VARCHAR)),
                    call -> List.of(List.of(call.secret(RfcSecret.TYPE).fields().get("passwd"))));

    @TempDir
    Path home;

    private Sql sql;

    @BeforeEach
    void open() throws SQLException {
        sql = Sql.open(";spile_home=" + home, PASSWORD);
    }

    @AfterEach
    void close() throws SQLException {
        sql.close();
    }

    @Test
    void theOnlySecretNeedsNoName() throws SQLException {
        assertThatThrownBy(() -> sql.row("FROM password_of()")).hasMessageContaining("CREATE SECRET my_sap");
        sql.run("create /* one */ secret (" + ADDRESS + ", Password 'it''s; (a, b) -- ä',)");
        assertThat(sql.row("FROM password_of()")).isEqualTo("it's; (a, b) -- ä");
    }

    @Test
    void amongSeveralNoneIsGuessed() throws SQLException {
        create("SECRET prd", "one");
        create("PERSISTENT SECRET \"QAS\"", "two");
        assertThatThrownBy(() -> sql.row("FROM password_of()"))
                .hasMessageContainingAll("more than one", "'prd', 'qas'");
        assertThatThrownBy(() -> sql.row("FROM password_of(secret='prod')")).hasMessageContainingAll("'prod'", "'prd'");
        assertThatThrownBy(() -> sql.row("FROM password_of(secret='')")).hasMessageContaining("no sap_rfc secret ''");
        assertThat(sql.row("FROM password_of(secret='Qas')")).isEqualTo("two");
    }

    @Test
    void aNameThatIsTakenIsRefusedKeptOrReplaced() throws SQLException {
        for (String storage : List.of("", "PERSISTENT ")) {
            create(storage + "SECRET s", "one");
            assertThatThrownBy(() -> create(storage + "SECRET S", "two")).hasMessageContaining("OR REPLACE");
            create(storage + "SECRET IF NOT EXISTS s", "two");
            assertThat(sql.row("FROM password_of()")).isEqualTo("one");
            create("OR REPLACE " + storage + "SECRET s", "three");
            assertThat(sql.row("FROM password_of()")).isEqualTo("three");
            sql.run("DROP SECRET s; DROP SECRET IF EXISTS s");
            assertThatThrownBy(() -> sql.run("DROP SECRET s")).hasMessageContaining("non-existent");
        }
    }

    @Test
    void valuesMayBeParametersAndExpressions() throws SQLException {
        try (PreparedStatement create = sql.connection()
                .prepareStatement("CREATE OR REPLACE SECRET s (TYPE sap_rfc, ASHOST ?, SYSNR 00, CLIENT ?, USER anna, "
                        + "LANG NULL, PASSWD ? || E'\\t' || $$'$$)")) {
            assertThat(sql.rows("FROM duckdb_secrets()")).isEmpty();
            assertThat(create.getParameterMetaData().getParameterCount()).isEqualTo(3);
            create.setString(1, "sap.invalid");
            create.setInt(2, 100);
            for (String password : List.of("'); DROP", "second")) {
                create.setString(3, password);
                assertThat(create.execute()).isFalse();
                assertThat(sql.row("FROM password_of()")).isEqualTo(password + "\t'");
            }
        }
        assertThat(sql.row("SELECT secret_string FROM duckdb_secrets()"))
                .endsWith("ashost=sap.invalid;client=100;passwd=redacted;sysnr=00;user=anna");
    }

    @Test
    void aPersistentSecretOutlivesItsDatabaseInAFileForItsOwner() throws SQLException, IOException {
        create("PERSISTENT SECRET \"../a b\"", " ä=\\\n# ");
        create("SECRET gone", "x");
        close();
        open();

        assertThat(sql.row("FROM password_of()")).isEqualTo(" ä=\\\n# ");
        assertThat(sql.row("SELECT name, persistent, storage FROM duckdb_secrets()"))
                .isEqualTo("../a b|true|local_file");
        Path file = home.resolve("secrets/..%2Fa+b.secret");
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(Files.getPosixFilePermissions(file.getParent()))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        sql.run("DROP PERSISTENT SECRET \"../a b\"");
        assertThat(file.getParent()).isEmptyDirectory();
    }

    @Test
    void aFileOfVersionOneOpens() throws SQLException, IOException {
        store("prd", "version=1\ntype=sap_rfc\nfield.passwd=gehe\\=im\nfield.later=hidden\nscope.0=https\\://a\n");
        assertThat(sql.row("FROM password_of()")).isEqualTo("gehe=im");
        assertThat(sql.row("SELECT scope, secret_string FROM duckdb_secrets()"))
                .startsWith("['https://a']|")
                .endsWith("later=redacted;passwd=redacted");
    }

    @Test
    void aFileOfALaterVersionIsNotPassedOver() throws SQLException, IOException {
        create("SECRET qas", "one");
        store("prd", "version=2\ntype=sap_rfc\n");
        assertThatThrownBy(() -> sql.row("FROM password_of()")).hasMessageContainingAll("prd.secret", "later release");
        assertThat(sql.row("FROM password_of(secret='qas')")).isEqualTo("one");
        sql.run("DROP SECRET prd");
        assertThat(sql.row("FROM password_of()")).isEqualTo("one");
    }

    @Test
    void aTemporarySecretHidesAStoredOneAndLeavesItWhole() throws SQLException {
        create("SECRET s IN local_file", "stored");
        create("OR REPLACE SECRET s", "temporary");
        assertThat(sql.row("FROM password_of()")).isEqualTo("temporary");
        assertThatThrownBy(() -> sql.run("DROP SECRET s")).hasMessageContaining("DROP TEMPORARY SECRET");
        sql.run("DROP TEMPORARY SECRET s");
        assertThat(sql.row("FROM password_of()")).isEqualTo("stored");
    }

    @Test
    void duckDbsOwnSecretsKeepWorking() throws SQLException {
        create("SECRET sap", "one");
        sql.run("CREATE SECRET web (TYPE http, BEARER_TOKEN 'geheim')");
        assertThat(sql.rows("SELECT name, type FROM duckdb_secrets() ORDER BY 1"))
                .containsExactly("sap|sap_rfc", "web|http");
        assertThat(sql.row("FROM password_of()")).isEqualTo("one");
        sql.run("DROP SECRET web");
        assertThat(sql.row("SELECT name FROM duckdb_secrets()")).isEqualTo("sap");
    }

    @Test
    void aMistakeIsNamedAndTheOldSecretStays() throws SQLException {
        create("SECRET s", "one");
        String start = "CREATE OR REPLACE SECRET s (" + ADDRESS;
        assertThatThrownBy(() -> sql.run(start + ", PASWD 'x')")).hasMessageContainingAll("no field paswd", "passwd");
        assertThatThrownBy(() -> sql.run(start + ")")).hasMessageContaining("need passwd");
        assertThatThrownBy(() -> sql.run(start + ", PASSWD 'x', PASSWORD 'y')"))
                .hasMessageContaining("more than one value");
        assertThatThrownBy(() -> sql.run(start + ", PASSWD 'x', user 'y')"))
                .hasMessageContaining("user is given twice");
        assertThat(sql.row("FROM password_of()")).isEqualTo("one");
    }

    @Test
    void noErrorShowsThePassword() {
        String start = "CREATE SECRET (" + ADDRESS;
        for (String mistake : List.of(
                start + ", PASSWD 'geheim'",
                start + ", PASSWD 'geheim",
                start + " PASSWD 'geheim')",
                start + ", PASSWD 'geheim' LANG 'EN')",
                start + ", PASSWD = 'geheim')",
                start + ", PASSWD 'geheim'::INT)",
                start + ", PASSWD 'x', geheim)",
                start + ", 'geheim')",
                start + ", PASSWD \"geheim\") x",
                start + ", PASSWD 'x', SAPROUTER '/H/a/W/geheim/X')",
                "SELECT 1 " + start + ", PASSWD 'geheim')",
                "EXPLAIN " + start + ", PASSWD 'geheim')",
                "CRATE SECRET (" + ADDRESS + ", PASSWD 'geheim')",
                "CREATE SECRET (TYPE http, BEARER_TOKEN 'geheim'::INT)")) {
            assertThatThrownBy(() -> sql.run(mistake)).as(mistake).satisfies(failure -> {
                StringWriter trace = new StringWriter();
                failure.printStackTrace(new PrintWriter(trace));
                assertThat(trace.toString()).doesNotContain("geheim");
            });
        }
    }

    @Test
    void duckDbsQueryLogNeverSeesThePassword() throws SQLException {
        sql.run("CALL enable_logging('QueryLog'); SELECT 'logged'");
        create("SECRET s", "geheim");
        assertThat(String.join("\n", sql.rows("SELECT message FROM duckdb_logs")))
                .contains("logged")
                .doesNotContain("geheim");
    }

    private void create(String what, String password) throws SQLException {
        sql.run("CREATE " + what + " (" + ADDRESS + ", PASSWD '" + password + "')");
    }

    private void store(String name, String text) throws IOException {
        Files.writeString(Files.createDirectories(home.resolve("secrets")).resolve(name + ".secret"), text);
    }
}
