package io.spile.sources.odata.http;

import io.spile.sources.scan.SourceException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;

/** Sends single requests, through the proxy and with the trust that an {@link Access} names. */
final class Transport implements AutoCloseable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(30);

    private final Access access;
    private final HttpClient client;

    Transport(Access access) {
        this.access = access;
        HttpClient.Builder builder = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(CONNECT_TIMEOUT)
                // Nothing of ours blocks in a callback, and a hand-over between threads for each buffer is costly.
                .executor(Runnable::run);
        access.proxy()
                .map(proxy -> URI.create(proxy.url().origin()))
                .ifPresent(proxy -> builder.proxy(ProxySelector.of(InetSocketAddress.createUnresolved(
                        proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort()))));
        access.trusted().map(Transport::trusting).ifPresent(builder::sslContext);
        this.client = builder.build();
    }

    Reply send(Url url, HttpRequest.Builder request) {
        request.uri(URI.create(url.text())).timeout(access.timeout()).setHeader("User-Agent", "Spile");
        access.proxy()
                .flatMap(Access.Proxy::logon)
                .ifPresent(logon -> request.setHeader("Proxy-Authorization", logon.header()));
        // The handler must not refer to this: a client that was shut down keeps its last one, and is itself kept by the
        // JDK for as long as anything refers to it.
        Duration timeout = access.timeout();
        try {
            HttpResponse<InputStream> response = client.send(request.build(), head -> new Body(timeout));
            return new Reply(url, response.statusCode(), response.headers(), response.body());
        } catch (IOException e) {
            throw new SourceException("No answer from " + url + ": " + reason(e));
        } catch (InterruptedException e) {
            throw SourceException.cancelled(e);
        }
    }

    @Override
    public void close() {
        client.shutdownNow();
    }

    private String reason(IOException failure) {
        if (failure instanceof SSLException) {
            return "TLS failed (" + failure.getMessage()
                    + "). If a private CA signed the server's certificate, name its PEM file as ca_file in the secret";
        }
        if (failure instanceof ConnectException || failure instanceof HttpConnectTimeoutException) {
            return "cannot connect"
                    + access.proxy()
                            .map(proxy -> " to the proxy " + proxy.url().origin())
                            .orElse("") + ". Check the host and the port";
        }
        return failure instanceof HttpTimeoutException
                ? "nothing arrived for " + access.timeout().toSeconds()
                        + " s. Ask for smaller pages with max_page_size, or raise timeout in the secret"
                // The JDK's own words quote the header at which the answer broke off, and that may be a cookie.
                : "the connection broke, or what came is not HTTP. Try again, and check the address if it stays so";
    }

    private static SSLContext trusting(Path file) {
        try (InputStream pem = Files.newInputStream(file)) {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
                store.setCertificateEntry("ca" + store.size(), certificate);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (IOException | GeneralSecurityException e) {
            throw new SourceException("Cannot read certificates from the ca_file " + file + ": " + e, e);
        }
    }
}
