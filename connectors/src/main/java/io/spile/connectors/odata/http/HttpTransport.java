package io.spile.connectors.odata.http;

import io.spile.spi.scan.SourceException;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;

/** Sends single requests, through the proxy and with the trust that an {@link Access} names. */
final class HttpTransport implements AutoCloseable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(30);
    private static final int PROXY_LOGON_REQUIRED = 407;
    private static final String BARRED_IN_TUNNELS = "jdk.http.auth.tunneling.disabledSchemes";
    private static final Pattern TUNNEL_REFUSAL = Pattern.compile("Tunnel failed, got: ([0-9]{3})");

    static {
        // By default the JDK drops a proxy's password from the request for a tunnel. It has no setting for one client,
        // and reads this one when the first is made. A choice that was made for this JVM stands.
        System.getProperties().putIfAbsent(BARRED_IN_TUNNELS, "");
    }

    private final Access access;
    private final HttpClient client;

    HttpTransport(Access access) {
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
        access.trusted().map(HttpTransport::trusting).ifPresent(builder::sslContext);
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
            if (response.statusCode() == PROXY_LOGON_REQUIRED) {
                // A refused tunnel has no body.
                if (response.body() != null) {
                    response.body().close();
                }
                throw new SourceException("The proxy answered HTTP 407 for " + url + ". " + proxyAdvice(url));
            }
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

    private String proxyAdvice(Url url) {
        return access.proxy()
                .flatMap(Access.Proxy::logon)
                .map(logon -> "It did not accept the " + logon + ": check proxy_username and proxy_password"
                        + (url.origin().startsWith("https:")
                                ? ". A program that uses Java's HttpClient before Spile does must start with -D"
                                        + BARRED_IN_TUNNELS + "="
                                : ""))
                .orElse("It wants a logon: give proxy, proxy_username and proxy_password in the secret");
    }

    private String reason(IOException failure) {
        Matcher tunnel = TUNNEL_REFUSAL.matcher(String.valueOf(failure.getMessage()));
        if (tunnel.matches()) {
            return "the proxy refused to connect there, with HTTP " + tunnel.group(1);
        }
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
