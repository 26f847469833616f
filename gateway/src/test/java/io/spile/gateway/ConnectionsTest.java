package io.spile.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.connectors.hana.HanaLogon;
import io.spile.connectors.hana.HanaSystem;
import io.spile.demo.hana.HanaStandIn;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class ConnectionsTest {
    @Test
    void manyClientsShareFewConnectionsAndADroppedOneIsReplaced() throws Exception {
        try (Service service = Service.onStandIn(Map.of("GATEWAY_CONNECTIONS", "3"));
                ExecutorService clients = Executors.newCachedThreadPool()) {
            int before = service.standIn.logons();
            Callable<Service.Answer> client = () -> service.post("/put_rows/DEMO/ORDERS", "[{'ID': 1, 'UPDATED': 99}]");
            for (Future<Service.Answer> answer : clients.invokeAll(Collections.nCopies(20, client))) {
                answer.get().isOk();
            }
            assertThat(service.standIn.logons() - before).isBetween(1, 3);

            service.standIn.dropConnections();
            service.get("/query").isOk();
        }
    }

    @Test
    void aWrongPasswordIsTriedOnce() throws Exception {
        try (Service service = Service.onStandIn(Map.of())) {
            Map<String, String> logon = new HashMap<>(service.standIn.logon());
            logon.put("password", "wr0ng");
            HanaSystem hana = new HanaSystem(new HanaLogon(logon), Map.of());
            int before = service.standIn.logons();
            try (Gateway gateway = Gateway.start(new GatewaySettings(Map.of()), 0, hana, service.log::add)) {
                URI root = URI.create("http://" + gateway.address());
                service.send(HttpRequest.newBuilder(root)).isOk();
                service.send(HttpRequest.newBuilder(root.resolve("/health"))).isError(503, "out of reach");
                service.send(HttpRequest.newBuilder(root.resolve("/query"))).isError(502, "refused the logon");
            }
            assertThat(service.standIn.logons() - before).isOne();
        }
    }

    @Test
    void aQueryThatTakesTooLongIsCancelledInHana() throws Exception {
        try (Service service = Service.onStandIn(Map.of("GATEWAY_TIMEOUT", "1"))) {
            String endless = "SELECT MAX(A.ID + B.ID + C.ID + D.ID) AS M FROM ORDERS A, ORDERS B, ORDERS C, ORDERS D";
            service.get("/query", "query", endless).isError(504, "GATEWAY_TIMEOUT");
        }
    }

    @Test
    void stoppingLetsARunningRequestFinish() throws Exception {
        try (Service service = Service.onStandIn(Map.of());
                ExecutorService threads = Executors.newCachedThreadPool()) {
            CompletableFuture<Void> running = new CompletableFuture<>();
            CompletableFuture<Void> released = new CompletableFuture<>();
            service.standIn.observe(new HanaStandIn.Observer() {
                @Override
                public void beforeRow(long row) {
                    running.complete(null);
                    released.join();
                }
            });
            Future<Service.Answer> answer = threads.submit(() -> service.get("/get_rows/DEMO/ORDERS"));
            running.join();
            Future<?> stopped = threads.submit(service.gateway::close);
            Service.Answer probe;
            do {
                probe = service.get("/");
            } while (probe.status() == 200);
            released.complete(null);

            assertThat(probe.status()).isEqualTo(503);
            assertThat(answer.get().json()).hasSize(2500);
            stopped.get();
        }
    }

    @Test
    void stalledUploadsHoldNoConnection() throws Exception {
        try (Service service = Service.onStandIn(Map.of("GATEWAY_CONNECTIONS", "1", "GATEWAY_TIMEOUT", "20"));
                Socket stalled = service.socket()) {
            String body = "[{\"ID\": 1, \"ITEM\": \"late\"}" + " ".repeat(200_000);
            stalled.getOutputStream()
                    .write(("POST /put_rows/DEMO/ORDERS HTTP/1.1\r\nHost: localhost\r\n"
                                    + "Content-Type: application/json\r\nExpect: 100-continue\r\n"
                                    + "Content-Length: " + (body.length() + 1) + "\r\n\r\n")
                            .getBytes(UTF_8));
            BufferedReader answer = new BufferedReader(new InputStreamReader(stalled.getInputStream(), UTF_8));
            assertThat(answer.readLine()).as("the gateway waits for the body").contains("100");
            stalled.getOutputStream().write(body.getBytes(UTF_8));

            service.post("/put_rows/DEMO/ORDERS", "[{'ID': 1, 'ITEM': 'early'}]")
                    .isOk();

            stalled.getOutputStream().write(']');
            assertThat(answer.lines().filter(line -> !line.isEmpty()).findFirst())
                    .contains("HTTP/1.1 200 OK");
            assertThat(service.get("/query", "query", "SELECT ITEM FROM ORDERS WHERE ID = 1")
                            .column("ITEM"))
                    .containsExactly("late");
        }
    }

    @Test
    void uploadsBeyondTheLimitAreRefusedWhileOthersArrive() throws Exception {
        Uploads uploads = new Uploads(1);
        InputStream slow = new ByteArrayInputStream(new byte[0]) {
            @Override
            public synchronized int read(byte[] bytes, int offset, int length) {
                assertThatThrownBy(() -> uploads.receive(InputStream.nullInputStream()))
                        .hasMessageContaining("Too many uploads");
                return -1;
            }
        };

        assertThat(uploads.receive(slow)).isEmpty();
        assertThat(uploads.receive(InputStream.nullInputStream())).isEmpty();
    }
}
