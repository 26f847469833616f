package io.spile.gateway;

import io.spile.connectors.hana.HanaLogon;
import io.spile.connectors.hana.HanaLogon.Field;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.slf4j.event.Level;

/** What the environment says. An empty variable counts as one that is not set. */
public final class GatewaySettings {
    private static final int MEGABYTE = 1 << 20;
    private static final Map<String, Field> LOGON = Map.of(
            "HANA_IP", Field.HOST,
            "HANA_PORT", Field.PORT,
            "HANA_USER", Field.USER,
            "HANA_PASS", Field.PASSWORD,
            "HANA_DATABASE", Field.DATABASE,
            "HANA_OPTIONS", Field.OPTIONS,
            "HANA_URL", Field.URL);

    final InetAddress address;
    /** Empty if none is asked for. */
    final String token;

    final int connections;
    final Duration timeout;
    final long maxBodyBytes;
    final int maxEntityBytes;
    final long maxBacklogBytes;
    final Level logLevel;

    public GatewaySettings(Map<String, String> environment) {
        address = address(value(environment, "GATEWAY_HOST", "127.0.0.1"));
        token = value(environment, "GATEWAY_TOKEN", "");
        if (!token.matches("[!-~]*")) {
            throw new IllegalArgumentException("GATEWAY_TOKEN must be ASCII with no blank, to fit in a header");
        }
        boolean open = flag("GATEWAY_OPEN", value(environment, "GATEWAY_OPEN", "false"));
        if (!address.isLoopbackAddress() && token.isEmpty() && !open) {
            throw new IllegalArgumentException("On " + address.getHostAddress() + " anyone who reaches the port could"
                    + " read and change HANA. Set GATEWAY_TOKEN, or GATEWAY_OPEN=true if the network is the guard");
        }
        connections = number(environment, "GATEWAY_CONNECTIONS", 10, 100);
        timeout = Duration.ofSeconds(number(environment, "GATEWAY_TIMEOUT", 7200, 999_999));
        maxBodyBytes = (long) MEGABYTE * number(environment, "GATEWAY_MAX_BODY_MB", 64, 999_999);
        maxEntityBytes = MEGABYTE * number(environment, "GATEWAY_MAX_ENTITY_MB", 1, 1024);
        maxBacklogBytes = (long) MEGABYTE * number(environment, "GATEWAY_MAX_BACKLOG_MB", 1024, 999_999);
        logLevel = level(value(environment, "LOG_LEVEL", "INFO"));
    }

    /** The database that the {@code HANA_} variables name. */
    public static HanaLogon logon(Map<String, String> environment) {
        if (value(environment, "HANA_URL", "").isEmpty()) {
            for (String name : new String[] {"HANA_IP", "HANA_USER", "HANA_PASS"}) {
                if (value(environment, name, "").isEmpty()) {
                    throw new IllegalArgumentException(name + " is not set. The gateway needs HANA_IP, HANA_USER and"
                            + " HANA_PASS, or --demo to try it without HANA");
                }
            }
        }
        Map<String, String> fields = new HashMap<>();
        LOGON.forEach((name, field) -> fields.put(field.key(), environment.getOrDefault(name, "")));
        return new HanaLogon(fields);
    }

    static boolean flag(String name, String value) {
        if (!value.matches("(?i)true|false")) {
            throw new IllegalArgumentException(name + " is true or false");
        }
        return Boolean.parseBoolean(value);
    }

    private static String value(Map<String, String> environment, String name, String otherwise) {
        String value = environment.getOrDefault(name, "").strip();
        return value.isEmpty() ? otherwise : value;
    }

    private static int number(Map<String, String> environment, String name, int otherwise, int most) {
        String value = value(environment, name, String.valueOf(otherwise));
        if (!value.matches("[1-9]\\d{0,5}") || Integer.parseInt(value) > most) {
            throw new IllegalArgumentException(name + " is a whole number from 1 to " + most);
        }
        return Integer.parseInt(value);
    }

    private static InetAddress address(String host) {
        try {
            return InetAddress.getAllByName(host)[0];
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException("GATEWAY_HOST is " + host + ", which is no address", e);
        }
    }

    /** Python's names, since pipes were set up for a service in Python. */
    private static Level level(String name) {
        return switch (name.toUpperCase(Locale.ROOT)) {
            case "DEBUG", "INFO" -> Level.INFO;
            case "WARN", "WARNING" -> Level.WARN;
            case "ERROR", "CRITICAL" -> Level.ERROR;
            default -> throw new IllegalArgumentException("LOG_LEVEL is DEBUG, INFO, WARNING or ERROR");
        };
    }
}
