package io.spile.pipeline.destination;

import io.spile.pipeline.config.DltSecrets;
import io.spile.pipeline.config.Tree;
import io.spile.sources.odata.http.Url;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.postgresql.PGProperty;

/** Where PostgreSQL is, and who logs on. No message quotes the password. */
public final class PostgresLogon {
    public static final List<String> KEYS =
            List.of("host", "port", "database", "username", "user", "password", "sslmode", "sslrootcert");
    private static final String SECTION = "destination.postgres.credentials";
    private static final Pattern URL = Pattern.compile(
            "(?:jdbc:)?postgres(?:ql)?://(?:([^:/]*)(?::(.*))?@)?(\\[[^]]*]|[^:/?@]*)(?::([0-9]+))?(?:/([^?]*))?(?:\\?(.*))?");

    private final String address;
    private final String database;
    private final Properties properties = new Properties();

    private PostgresLogon(Map<String, String> fields) {
        Map<String, String> rest = new HashMap<>(fields);
        String host = Objects.requireNonNullElse(rest.remove("host"), "");
        String port = Objects.requireNonNullElse(rest.remove("port"), "5432");
        this.database = Objects.requireNonNullElse(rest.remove("database"), "");
        if (!host.matches("[\\w.-]+|\\[[\\p{XDigit}:.]+]") || !port.matches("[0-9]{1,5}") || database.isEmpty()) {
            throw new IllegalArgumentException("PostgreSQL needs a host and a database, and a port is a number."
                    + " Or give credentials = \"postgresql://user:password@host:5432/database\"");
        }
        this.address = host + ":" + port;
        properties.setProperty("ApplicationName", "spile");
        properties.setProperty("tcpKeepAlive", "true");
        rest.forEach((key, value) -> properties.setProperty(property(key), value));
    }

    /** dlt's users write libpq's {@code channel_binding}, and the driver takes no notice of any but {@code channelBinding}. */
    private static String property(String key) {
        return key.equals("username")
                ? "user"
                : Stream.of(PGProperty.values())
                        .map(PGProperty::getName)
                        .filter(key.replace("_", "")::equalsIgnoreCase)
                        .findFirst()
                        .orElse(key);
    }

    /** @param destination has the fields, or {@code credentials} with them or a URL. Else they are where dlt has them */
    public static PostgresLogon of(Tree destination, DltSecrets dlt) {
        Tree credentials = destination.get("url").optional().orElse(destination.get("credentials"));
        return credentials.checked(() -> {
            Map<String, String> given = new HashMap<>();
            if (credentials.node().isTextual()) {
                given.putAll(fields(credentials.name()));
            } else {
                credentials.only(KEYS).entries().forEach((key, value) -> given.put(key, value.text()));
            }
            KEYS.forEach(key -> destination.get(key).optional().ifPresent(value -> given.put(key, value.text())));
            Map<String, String> found = new HashMap<>(dlt.table(SECTION + ".query"));
            found.putAll(dlt.fields(List.of(SECTION), KEYS));
            dlt.value(List.of(SECTION)).map(PostgresLogon::fields).ifPresent(found::putAll);
            String host = given.get("host");
            if (host == null || host.equals(found.getOrDefault("host", host))) {
                if (given.containsKey("user")) {
                    found.remove("username");
                }
                found.forEach(given::putIfAbsent);
            }
            return new PostgresLogon(given);
        });
    }

    private static Map<String, String> fields(String url) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches() || url.matches("(?s).*%(?!\\p{XDigit}{2}).*")) {
            throw new IllegalArgumentException(
                    "write the URL as in postgresql://user:password@host:5432/database, with a % as %25");
        }
        Map<String, String> fields = new HashMap<>();
        List<String> names = List.of("username", "password", "host", "port", "database");
        for (int i = 0; i < names.size(); i++) {
            if (parts.group(i + 1) != null) {
                fields.put(names.get(i), Url.decode(parts.group(i + 1)));
            }
        }
        for (String option : Objects.toString(parts.group(names.size() + 1), "").split("&", -1)) {
            String[] pair = option.split("=", 2);
            if (pair.length == 2) {
                fields.put(pair[0], Url.decode(pair[1]));
            }
        }
        return fields;
    }

    Sql connect() throws SQLException {
        try {
            return new Sql(DriverManager.getConnection(
                    "jdbc:postgresql://" + address + "/" + Url.encode(database), properties));
        } catch (SQLException e) {
            throw new SQLException("Cannot log on to " + this + ": " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return "PostgreSQL " + address + "/" + database;
    }
}
