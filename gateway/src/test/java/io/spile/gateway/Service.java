package io.spile.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.spile.connectors.hana.HanaLogon;
import io.spile.connectors.hana.HanaSession;
import io.spile.connectors.hana.HanaSystem;
import io.spile.demo.hana.HanaStandIn;
import io.spile.testing.RealHana;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** A gateway on a free port, a client for it, and a schema in HANA that {@code $S} stands for. */
final class Service implements AutoCloseable {
    static final ObjectMapper JSON = new ObjectMapper();

    final HanaStandIn standIn = HanaStandIn.start();
    final List<String> log = new CopyOnWriteArrayList<>();
    final Gateway gateway;
    private final String schema = RealHana.newSchemaName();
    private final HanaSystem hana;
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Answer(int status, String body) {
        JsonNode json() throws IOException {
            assertThat(status).as(body).isEqualTo(200);
            return JSON.readTree(body);
        }

        List<String> column(String name) throws IOException {
            List<String> values = new ArrayList<>();
            json().forEach(entity -> values.add(entity.required(name).asText()));
            return values;
        }

        void isOk() {
            assertThat(status).as(body).isEqualTo(200);
        }

        void isError(int expected, String... words) throws IOException {
            assertThat(status).as(body).isEqualTo(expected);
            assertThat(JSON.readTree(body).required("error").asText()).contains(words);
        }
    }

    private Service(boolean mayBeReal, Map<String, String> environment) throws IOException, SQLException {
        Map<String, String> logon = RealHana.logon().filter(_ -> mayBeReal).orElseGet(standIn::logon);
        hana = new HanaSystem(new HanaLogon(logon), System.getenv());
        gateway = Gateway.start(new GatewaySettings(environment), 0, hana, log::add);
        inHana("CREATE SCHEMA $S");
    }

    /** On a real HANA, if the environment names one. */
    static Service start() throws IOException, SQLException {
        return new Service(true, Map.of());
    }

    static Service onStandIn(Map<String, String> environment) throws IOException, SQLException {
        return new Service(false, environment);
    }

    void inHana(String... statements) throws SQLException {
        try (HanaSession session = hana.session()) {
            for (String sql : statements) {
                session.update(sql.replace("$S", schema), List.of(List.of()));
            }
            session.commit();
        }
    }

    /** @param arguments names and values in turn */
    Answer get(String path, String... arguments) throws IOException, InterruptedException {
        return send(request(path, arguments));
    }

    /** @param body with {@code '} for {@code "} */
    Answer post(String path, String body, String... arguments) throws IOException, InterruptedException {
        return send(request(path, arguments)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body.replace('\'', '"'))));
    }

    /** Each row of a table as its values, in order. */
    List<String> rows(String table) throws IOException, InterruptedException {
        List<String> rows = new ArrayList<>();
        for (JsonNode entity : get("/get_rows/$S/" + table).json()) {
            rows.add(String.join(" ", entity.valueStream().map(JsonNode::asText).toList()));
        }
        return rows.stream().sorted().toList();
    }

    HttpRequest.Builder request(String path, String... arguments) {
        StringBuilder url = new StringBuilder("http://" + gateway.address() + path.replace("$S", schema));
        for (int i = 0; i < arguments.length; i += 2) {
            url.append(url.indexOf("?") < 0 ? '?' : '&').append(arguments[i]).append('=');
            url.append(URLEncoder.encode(arguments[i + 1].replace("$S", schema), UTF_8));
        }
        return HttpRequest.newBuilder(URI.create(url.toString()));
    }

    Answer send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        return new Answer(response.statusCode(), response.body());
    }

    Socket socket() throws IOException {
        URI uri = URI.create("http://" + gateway.address());
        return new Socket(uri.getHost(), uri.getPort());
    }

    /** For what Java's client will not send. Gives the whole response. */
    String raw(String... lines) throws IOException {
        try (Socket socket = socket()) {
            String head = String.join("\r\n", lines).replace("$S", schema) + "\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(head.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    @Override
    public void close() throws SQLException {
        try (standIn) {
            client.shutdownNow();
            gateway.close();
            inHana("DROP SCHEMA $S CASCADE");
        }
    }
}
