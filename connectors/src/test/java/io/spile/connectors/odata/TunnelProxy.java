package io.spile.connectors.odata;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A proxy that answers CONNECT with a tunnel to one port on loopback, for one logon. */
final class TunnelProxy implements AutoCloseable {
    private final ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

    TunnelProxy(int port, String authorization) throws IOException {
        start(() -> {
            while (true) {
                Socket client = server.accept();
                start(() -> serve(client, port, authorization));
            }
        });
    }

    String address() {
        return "127.0.0.1:" + server.getLocalPort();
    }

    private void serve(Socket client, int port, String authorization) throws IOException {
        try (client) {
            List<String> head = new BufferedReader(new InputStreamReader(client.getInputStream(), US_ASCII))
                    .lines()
                    .takeWhile(line -> !line.isEmpty())
                    .toList();
            if (!head.contains("Proxy-Authorization: " + authorization)) {
                answer(client, "407 Logon\r\nProxy-Authenticate: Basic realm=\"p\"\r\nContent-Length: 0");
                return;
            }
            try (Socket target = new Socket(InetAddress.getLoopbackAddress(), port)) {
                answer(client, "200 OK");
                start(() -> target.getInputStream().transferTo(client.getOutputStream()));
                client.getInputStream().transferTo(target.getOutputStream());
            }
        }
    }

    private static void answer(Socket client, String head) throws IOException {
        client.getOutputStream().write(("HTTP/1.1 " + head + "\r\n\r\n").getBytes(US_ASCII));
    }

    private interface Work {
        void run() throws IOException;
    }

    private void start(Work work) {
        threads.execute(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // One end has gone, which ends its tunnel.
            }
        });
    }

    @Override
    public void close() throws IOException {
        threads.shutdownNow();
        server.close();
    }
}
