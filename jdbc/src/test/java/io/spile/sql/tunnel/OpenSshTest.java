package io.spile.sql.tunnel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.spile.demo.DemoOptions;
import io.spile.demo.DemoSystem;
import io.spile.jdbc.Sql;
import io.spile.testing.FaultProxy;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tunnels through a server that shares no code with ours. */
class OpenSshTest {
    private static final String FLIGHTS = "SELECT count(*), sum(hash(f)) FROM sap_read_table('SBOOK') f";

    @TempDir
    static Path folder;

    private static DemoSystem demo;
    private static OpenSsh server;
    private static Sql sql;

    @BeforeAll
    static void start() throws Exception {
        demo = DemoSystem.start(DemoOptions.defaults());
        sql = Sql.open();
        server = new OpenSsh(folder, demo.port());
    }

    @AfterAll
    static void stop() throws Exception {
        try (DemoSystem _ = demo;
                OpenSsh _ = server) {
            sql.close();
        }
    }

    @BeforeEach
    void trustTheServer() throws Exception {
        sql.run("PRAGMA tunnel_close_all");
        knownHosts(server.knownAs("host_ed25519"));
        secret(sql, server.port(), key("ecdsa"));
    }

    @Test
    void theRowsCrossTheTunnelAndNothingElseLeadsThere() throws Exception {
        sql.secret("sap", demo.logon());
        String direct = sql.row(FLIGHTS);
        try (FaultProxy wire = FaultProxy.to(server.port())) {
            knownHosts("[127.0.0.1]:" + wire.port() + " " + server.publicKey("host_ed25519"));
            secret(sql, wire.port(), key("ecdsa"));
            logOnThrough(open(sql));
            demo.resetStatistics();
            server.log().clear();

            assertThat(sql.row(FLIGHTS)).isEqualTo(direct);

            assertThat(wire.replyBytes())
                    .isGreaterThan(demo.statistics().bytesSent())
                    .isGreaterThan(50_000);
            assertThat(server.log()).anyMatch(line -> line.contains("target 127.0.0.1 port " + demo.port()));
            sql.run("PRAGMA tunnel_close(" + sql.row("SELECT tunnel_id FROM tunnels()") + ")");
            assertThatThrownBy(() -> sql.row("PRAGMA sap_rfc_ping")).hasMessageContaining("Can't connect");
        }
    }

    @Test
    void logsOnWithEachKindOfKeyAndWithTheAgent() throws Exception {
        String passphrase = ", passphrase '" + OpenSsh.PASSPHRASE + "'";
        for (String logon : List.of(
                key("ed25519") + passphrase,
                key("rsa") + passphrase,
                "agent_socket '" + server.agent("stranger", "agent_ed25519") + "'",
                "auth_method 'AGENT', password 'unused', agent_socket '" + server.agent("agent_rsa") + "'")) {
            secret(sql, server.port(), logon);
            logOnThrough(open(sql));
            assertThat(sql.row("PRAGMA sap_rfc_ping")).isEqualTo("PONG");
        }
    }

    @Test
    void saysWhatIsWrongWithALogon() throws Exception {
        Map<String, String> messages = Map.of(
                key("ed25519"),
                "the key needs a passphrase",
                key("rsa"),
                "the key needs a passphrase",
                key("ed25519") + ", passphrase 'hunter2'",
                "the passphrase does not open the key",
                key("rsa") + ", passphrase 'hunter2'",
                "the passphrase does not open the key",
                key("ed25519.pub"),
                "not the .pub file",
                "private_key_path 'hunter2'",
                "private_key_path does not exist",
                key("stranger"),
                "the logon was refused",
                "password 'hunter2'",
                "that the host takes passwords",
                "agent_socket '" + server.file("none") + "'",
                "no SSH agent answers",
                "agent_socket '" + server.agent() + "'",
                "ssh-add -l");
        for (Map.Entry<String, String> each : messages.entrySet()) {
            secret(sql, server.port(), each.getKey());
            assertThatThrownBy(() -> open(sql))
                    .as(each.getKey())
                    .hasMessageContaining(each.getValue())
                    .hasMessageNotContaining("hunter2");
        }
        assertThat(sql.rows("FROM tunnels()")).isEmpty();
    }

    @Test
    void refusesAHostKeyThatIsUnknownChangedOrRevoked() throws Exception {
        String fingerprint = server.run(
                        Map.of(),
                        List.of(
                                "ssh-keygen",
                                "-lf",
                                server.file("host_ed25519.pub").toString()))
                .split(" ", 3)[1];
        String key = server.publicKey("host_ed25519");

        Files.delete(server.file("known_hosts"));
        String advice = catchThrowable(() -> open(sql)).getMessage();
        assertThat(advice).contains("is unknown", "add this line to " + server.file("known_hosts"));
        knownHosts(advice.substring(advice.lastIndexOf(": ") + 2));
        open(sql);
        // On record for another port, for another host, for all but this one, and as an authority.
        knownHosts(
                "[127.0.0.1]:1 " + key,
                "[other]:" + server.port() + " " + key,
                "*,![127.*]:*,!127.* " + key,
                "@cert-authority " + server.knownAs("host_ed25519"));
        assertThatThrownBy(() -> open(sql)).hasMessageContaining("is unknown");
        knownHosts("127.0.0.1 " + key);
        open(sql);
        knownHosts("127.0.0.1 " + key, server.knownAs("stranger"));
        assertThatThrownBy(() -> open(sql)).hasMessageContaining("has changed");
        knownHosts("# the jump host", server.knownAs("stranger"));
        assertThatThrownBy(() -> open(sql))
                .hasMessageContainingAll("has changed", fingerprint, "line 2 of", "delete the old line");
        knownHosts(server.knownAs("host_ed25519"), "@revoked * " + key);
        assertThatThrownBy(() -> open(sql)).hasMessageContaining("is revoked in line 2");
    }

    @Test
    void readsKnownHostsAsUsersHaveIt() throws Exception {
        knownHosts(server.knownAs("host_ecdsa"));
        open(sql);
        server.run(
                Map.of(),
                List.of("ssh-keygen", "-H", "-f", server.file("known_hosts").toString()));
        assertThat(server.file("known_hosts")).content().startsWith("|1|");
        open(sql);
        knownHosts("\uFEFF" + server.knownAs("host_ed25519") + "\r", "\r", "garbage", "* ssh-future AAAA");
        open(sql);
        knownHosts("other,[127.0.0.*]:" + server.port() + "\t" + server.publicKey("host_ed25519"));
        open(sql);
        assertThat(sql.row("PRAGMA tunnel_close_all")).endsWith("4");
    }

    @Test
    void explainsAPortThatCannotBeUsed() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String start = "PRAGMA tunnel_import(remote_host = '127.0.0.1', remote_port = ";
            assertThatThrownBy(() -> sql.run(start + taken.getLocalPort() + ")"))
                    .hasMessageContaining("PermitOpen");
            assertThatThrownBy(() -> sql.run(start + demo.port() + ", local_port = " + taken.getLocalPort() + ")"))
                    .hasMessageContaining("Choose another local_port");
            secret(sql, taken.getLocalPort(), key("ecdsa"));
            assertThatThrownBy(() -> sql.run(start + "1, timeout = 1)")).hasMessageContaining("no answer within 1 s");
        }
    }

    @Test
    void listensOnLoopbackAloneAndEndsWithTheDatabase() throws Exception {
        int port;
        try (Sql own = Sql.open()) {
            secret(own, server.port(), key("ecdsa"));
            own.run("EXPLAIN FROM tunnel_import(remote_host = '127.0.0.1', remote_port = " + demo.port() + ")");
            assertThat(own.rows("FROM tunnels()")).isEmpty();
            port = open(own);
            assertThat(own.row("FROM tunnels()"))
                    .isEqualTo(
                            "1|ssh|import|127.0.0.1|%d|%s|127.0.0.1|%d|127.0.0.1|%d|active",
                            server.port(), OpenSsh.USER, demo.port(), port);
            assertThat(sql.rows("FROM tunnels()")).isEmpty();
            // A listener on all addresses would have taken this one too.
            new ServerSocket(port, 1, InetAddress.getByName("127.0.0.2")).close();
        }
        assertThatThrownBy(() -> new Socket(InetAddress.getLoopbackAddress(), port).close())
                .isInstanceOf(ConnectException.class);
    }

    private static void knownHosts(String... lines) throws IOException {
        Files.write(server.file("known_hosts"), List.of(lines));
    }

    private static String key(String name) {
        return "private_key_path '" + server.file(name) + "'";
    }

    private static void secret(Sql on, int port, String logon) throws SQLException {
        on.run(("CREATE OR REPLACE SECRET jump (TYPE ssh_tunnel, ssh_host '127.0.0.1', ssh_port %d, ssh_user '%s',"
                        + " known_hosts_path '%s', %s)")
                .formatted(port, OpenSsh.USER, server.file("known_hosts"), logon));
    }

    private static int open(Sql on) throws SQLException {
        return Integer.parseInt(on.row(
                "SELECT local_port FROM tunnel_import(remote_host = '127.0.0.1', remote_port = " + demo.port() + ")"));
    }

    private static void logOnThrough(int port) throws SQLException {
        Map<String, String> logon = new HashMap<>(demo.logon());
        logon.put("gwserv", String.valueOf(port));
        sql.secret("sap", logon);
    }
}
