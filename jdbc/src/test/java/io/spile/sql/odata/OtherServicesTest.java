package io.spile.sql.odata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.spile.jdbc.Sql;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A service that is unlike the demo's. */
class OtherServicesTest {
    private static final String METADATA = """
            <Edmx Version='1.0' xmlns:sap='http://www.sap.com/Protocols/SAPData'><Schema Namespace='S'>
            <EntityType Name='Place'><Key><PropertyRef Name='zip'/></Key>
            <Property Name='zip' Type='Edm.String'/><Property Name='ZIP' Type='Edm.String'/>
            <Property Name='ODQ_CHANGEMODE' Type='Edm.String'/></EntityType>
            <EntityType Name='Link'><Key><PropertyRef Name='DeltaToken'/></Key><Property Name='DeltaToken' Type='Edm.String'/>
            <Property Name='CreatedAt' Type='Edm.DateTime'/><Property Name='IsInitialLoad' Type='Edm.Boolean'/></EntityType>
            <EntityContainer Name='C'><EntitySet Name='Lot' EntityType='S.Place' sap:change-tracking='true'/>
            <EntitySet Name='LOT' EntityType='S.Place'/><EntitySet Name='DeltaLinksOfLot' EntityType='S.Link'/>
            </EntityContainer></Schema></Edmx>""";

    private HttpServer server;
    private String url;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().add("Preference-Applied", "odata.track-changes");
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write(answer(exchange.getRequestURI())
                                .replace('\'', '"')
                                .getBytes(UTF_8));
            }
        });
        server.start();
        url = "http://127.0.0.1:" + server.getAddress().getPort() + "/s";
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    /** Nothing ever changes, so the one token stays. */
    private static String answer(URI request) {
        String name = request.getPath().substring("/s/".length());
        if (name.equals("$metadata")) {
            return METADATA;
        }
        String row = name.equals("DeltaLinksOfLot")
                ? "{'DeltaToken':'D1','IsInitialLoad':false}"
                : "{'zip':'low','ZIP':'" + name + "'}";
        return String.valueOf(request.getQuery()).contains("deltatoken")
                ? "{'d':[]}"
                : "{'d':{'__count':'1','results':[" + row + "]}}";
    }

    @Test
    void setsAndPropertiesThatDifferOnlyInCaseKeepTheirValues() throws SQLException {
        try (Sql sql = Sql.open()) {
            sql.run("ATTACH '" + url + "' AS s (TYPE odata)");
            sql.run("CALL odata_attach('" + url + "')");

            for (String database : new String[] {"s.", ""}) {
                assertThat(sql.row("SELECT zip, ZIP_1 FROM " + database + "Lot"))
                        .isEqualTo("low|Lot");
                assertThat(sql.row("SELECT ZIP_1 FROM " + database + "LOT_1")).isEqualTo("LOT");
            }
        }
    }

    @Test
    void aForcedLoadMayEndWithTheTokenThatItWasToReplace(@TempDir Path folder) throws SQLException {
        try (Sql sql = Sql.open(folder.resolve("w.duckdb").toString())) {
            String delta = "FROM odp_odata_read('" + url + "/Lot')";
            String forced = "FROM odp_odata_read('" + url + "/Lot', force_full_load := true)";
            sql.run("CREATE TABLE t AS " + delta);

            sql.run("BEGIN");
            sql.run("CREATE OR REPLACE TABLE t AS " + forced);
            sql.run("ROLLBACK");
            assertThatThrownBy(() -> sql.rows(delta)).hasMessageContaining("never committed");

            sql.run("CREATE OR REPLACE TABLE t AS " + forced);
            assertThat(sql.rows(delta)).isEmpty();
        }
    }
}
