package io.spile.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class DownloadTest {
    private static final int PART = 32 << 10;

    /** Takes a part only once it has been resumed. */
    private static final class PausingClient implements Download.Client {
        final CompletableFuture<Void> resumed = new CompletableFuture<>();
        final ByteArrayOutputStream received = new ByteArrayOutputStream();
        Runnable whileWaitedFor = () -> {};
        Duration timeLeft = Duration.ofHours(1);
        boolean isWhole;

        @Override
        public Future<?> send(ByteBuffer part, boolean isLast) {
            isWhole = isLast;
            return resumed.thenRun(() -> received.write(part.array(), part.arrayOffset(), part.limit()));
        }

        @Override
        public Duration timeLeft() {
            whileWaitedFor.run();
            return timeLeft;
        }
    }

    private final PausingClient client = new PausingClient();

    private static byte[] write(Download download, int parts) throws IOException {
        byte[] bytes = new byte[parts * PART];
        new Random(1).nextBytes(bytes);
        try (OutputStream body = download.body()) {
            for (int at = 0; at < bytes.length; at += PART) {
                body.write(bytes, at, PART);
            }
        }
        return bytes;
    }

    @Test
    void aClientThatDoesNotReadKeepsNobodyWaitingAndLosesNothing() throws Exception {
        String long16Mb = "SELECT ID, LPAD(ITEM, 6500, 'x') AS FILLED FROM ORDERS";
        try (Service service = Service.onStandIn(Map.of("GATEWAY_CONNECTIONS", "1", "GATEWAY_TIMEOUT", "20"));
                HttpClient http = HttpClient.newHttpClient();
                InputStream unread = http.send(
                                service.request("/query", "query", long16Mb).build(),
                                HttpResponse.BodyHandlers.ofInputStream())
                        .body()) {
            service.get("/query").isOk();

            assertThat(Service.JSON.readTree(unread)).hasSize(2500);
        }
    }

    @Test
    void withoutRoomAReadWaitsAndCountsAsStalled() throws IOException {
        Downloads downloads = new Downloads(() -> true, 1, 3 * PART);
        client.whileWaitedFor = () -> {
            if (downloads.stalledFor(Duration.ofMillis(200)) == 1) {
                client.resumed.complete(null);
            }
        };
        try (Download download = new Download(downloads, client)) {
            byte[] written = write(download, 9);
            assertThat(client.resumed).isDone();
            download.finish();

            assertThat(client.received.toByteArray()).isEqualTo(written);
            assertThat(client.isWhole).isTrue();
        }
        assertThat(downloads.stalledFor(Duration.ZERO)).isZero();
        assertThat(downloads.reserve(1, 3 * PART)).isTrue();
    }

    @Test
    void anAnswerThatIsNeverReadGivesItsRoomBack() throws IOException {
        Downloads downloads = new Downloads(() -> true, 1, 8 * PART);
        try (Download download = new Download(downloads, client)) {
            write(download, 9);
            assertThat(downloads.reserve(0, 1)).isFalse();
            client.timeLeft = Duration.ofSeconds(-1);

            assertThatThrownBy(download::finish).hasMessageContaining("GATEWAY_TIMEOUT");
            assertThat(client.isWhole).isFalse();
        }
        assertThat(downloads.reserve(1, 8 * PART)).isTrue();
    }

    @Test
    void nothingGoesToDiskWhileConnectionsAreToSpare() throws IOException {
        Downloads downloads = new Downloads(() -> false, 1, 8 * PART);
        client.whileWaitedFor =
                () -> client.timeLeft = Duration.ofSeconds(downloads.stalledFor(Duration.ofMillis(200)) == 1 ? -1 : 1);
        try (Download download = new Download(downloads, client)) {
            assertThatThrownBy(() -> write(download, 3)).hasMessageContaining("GATEWAY_TIMEOUT");
        }
    }
}
