package io.spile.connectors.hana;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HanaLogonTest {
    /** Opens no socket, and repeats in its complaint all that it was given. */
    private static final String DRIVER = """
            import java.sql.*;
            import java.util.*;
            public class Echo implements Driver {
                public Connection connect(String url, Properties all) throws SQLException {
                    throw new SQLException(url.replace("//", "") + " " + new TreeMap<>(all));
                }
                public boolean acceptsURL(String url) { return url.startsWith("jdbc:sap:"); }
                public DriverPropertyInfo[] getPropertyInfo(String url, Properties all) { return null; }
                public int getMajorVersion() { return 1; }
                public int getMinorVersion() { return 0; }
                public boolean jdbcCompliant() { return false; }
                public java.util.logging.Logger getParentLogger() { return null; }
            }
            """;

    private static final HanaLogon CLOUD = new HanaLogon(Map.of(
            "host", "hana.example.com",
            "port", "443",
            "user", "ANNA",
            "password", "s3&cr=et",
            "database", "HXE",
            "options", "validateCertificate=true&trustStorePassword=t0p"));

    @Test
    void theIdentityNamesTheTenantWhereverItIsGiven() {
        assertThat(List.of(
                        CLOUD,
                        new HanaLogon(Map.of("host", "hana.example.com", "port", "443", "options", "databasename=hxe")),
                        new HanaLogon(Map.of("url", "jdbc:sap://hana.example.com:443/?password=p&databaseName=HXE"))))
                .extracting(HanaLogon::identity)
                .containsOnly("HANA at hana.example.com:443 tenant HXE");
        assertThat(new HanaLogon(Map.of("url", "jdbc:sap://h/?instanceNumber=02")).identity())
                .isEqualTo("HANA at h instance 02 with no tenant named");
    }

    @Test
    void theUsersJarGetsTheLogonAndItsComplaintHoldsNoPassword(@TempDir Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("Echo.java"), DRIVER);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        Path jar = folder.resolve("my driver.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry("Echo.class"));
            Files.copy(folder.resolve("Echo.class"), out);
            out.putNextEntry(new JarEntry("META-INF/services/java.sql.Driver"));
            out.write("Echo".getBytes(StandardCharsets.UTF_8));
        }
        HanaSystem system = new HanaSystem(CLOUD, Map.of("HANA_DRIVER", jar.toString()));

        assertThatThrownBy(system::connect)
                .hasNoCause()
                .hasMessageContaining("jdbc:sap:hana.example.com:443/ {databaseName=HXE, encrypt=true, password=***,"
                        + " trustStorePassword=***, user=ANNA, validateCertificate=true}");
    }

    @Test
    void aPasswordBeforeTheHostOfAUrlIsRefusedAndNotShown() {
        for (String password : List.of("hunter2", "hunter2/x", "hunter2?x", "hunter2=x")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> new HanaLogon(Map.of("url", "jdbc:sap://anna:" + password + "@hana:443")))
                    .withMessageNotContaining("hunter2");
        }
        assertThat(new HanaLogon(Map.of("url", "jdbc:sap://hana:443/?user=anna@example.com")))
                .hasToString("HANA at hana:443");
    }

    @Test
    void aMissingDriverIsExplained(@TempDir Path folder) throws IOException {
        Path empty = Files.createFile(folder.resolve("empty.jar"));
        Map.of("", "licence", empty.toString(), "holds no driver", folder.toString(), "is no file")
                .forEach((jar, reason) -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> new HanaSystem(CLOUD, Map.of("HANA_DRIVER", jar)))
                        .withMessageContainingAll(reason, "ngdbc.jar", "HANA_DRIVER", "lib folder"));
    }

    @Test
    void anAddressIsOnlyAnAddress() {
        assertThat(new HanaLogon(Map.of("host", " 10.1.2.3 ")).url()).isEqualTo("jdbc:sap://10.1.2.3:39015/");
        assertThat(new HanaLogon(Map.of("host", "fd00::1")).url()).isEqualTo("jdbc:sap://[fd00::1]:39015/");
        assertThat(new HanaLogon(Map.of("url", "jdbc:sap://a:1;b:2/?password=x")))
                .hasToString("HANA at a:1;b:2");
        for (Map<String, String> wrong : List.<Map<String, String>>of(
                Map.of(),
                Map.of("host", "a/?encrypt=false"),
                Map.of("host", "a:39015"),
                Map.of("host", "a", "port", "70000"),
                Map.of("host", "a", "options", "encrypt"),
                Map.of("host", "a", "url", "jdbc:sap://b:1/"),
                Map.of("url", "jdbc:duckdb:"))) {
            assertThatIllegalArgumentException().isThrownBy(() -> new HanaLogon(wrong));
        }
    }
}
