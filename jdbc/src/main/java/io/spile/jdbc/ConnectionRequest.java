package io.spile.jdbc;

import io.spile.sql.catalogue.Catalogue;
import io.spile.sql.catalogue.Scope;
import io.spile.sql.catalogue.Secret;
import io.spile.sql.catalogue.Setting;
import io.spile.sql.engine.Setup;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/**
 * A URL and its properties, sorted by whom they are for.
 *
 * @param engineOptions for DuckDB's driver
 * @param settings to be set once the connection is open, since DuckDB does not know them before
 */
record ConnectionRequest(
        String database,
        Setup.SecretSource secrets,
        boolean autoCommit,
        boolean readOnly,
        Properties engineOptions,
        Map<String, String> settings) {
    static final String PREFIX = "jdbc:spile:";
    static final String DEMO = "demo";
    static final String HOME = "spile_home";

    /**
     * What tools pass to any driver, such as ApplicationName or loginTimeout. DuckDB's and Spile's own names have
     * underscores, but for those that are left out here, so a slip in one of them is still an error.
     */
    private static final Pattern FOR_OTHER_DRIVERS = Pattern.compile(
            "(?!(?i:timezone|readonly|duckdb\\.\\w+)$)([^_]*([a-z][A-Z]|\\.)[^_]*|(?i:application_?name|ssl|sslmode|remarks))");

    /** An option in the URL wins over a property. */
    static ConnectionRequest of(String url, @Nullable Properties properties, Supplier<Catalogue> catalogue) {
        List<String> parts = List.of(url.substring(PREFIX.length()).split(";", -1));
        Map<String, String> options = new LinkedHashMap<>();
        if (properties != null) {
            properties.stringPropertyNames().forEach(name -> add(options, name, properties.getProperty(name)));
            properties.forEach((name, value) -> add(options, name.toString(), value.toString()));
        }
        for (String part : parts.subList(1, parts.size())) {
            int equals = part.indexOf('=');
            if (equals > 0) {
                add(
                        options,
                        part.substring(0, equals),
                        part.substring(equals + 1).strip());
            } else if (!part.isBlank()) {
                throw new IllegalArgumentException("Write the options of the URL as in jdbc:spile:DATABASE;name=value");
            }
        }
        Setup.SecretSource secrets = secretSource(flag(options, DEMO, false), options.remove(HOME));
        boolean autoCommit = flag(options, DuckDBDriver.JDBC_AUTO_COMMIT, true);
        boolean readOnly = flag(options, "readonly", false);
        Map<String, String> settings = takeSettings(options, catalogue);
        Properties engineOptions = new Properties();
        engineOptions.putAll(options);
        return new ConnectionRequest(parts.getFirst(), secrets, autoCommit, readOnly, engineOptions, settings);
    }

    private static void add(Map<String, String> options, String name, String value) {
        if (!FOR_OTHER_DRIVERS.matcher(name.strip()).matches()) {
            options.put(key(name), value);
        }
    }

    private static Map<String, String> takeSettings(Map<String, String> options, Supplier<Catalogue> catalogue) {
        Map<String, String> settings = new LinkedHashMap<>();
        if (flag(options, DuckDBDriver.JDBC_STREAM_RESULTS, false)) {
            settings.put(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        }
        if (options.isEmpty()) {
            // The catalogue is still being built on another thread.
            return settings;
        }
        for (Setting<?> setting : catalogue.get().all(Setting.class)) {
            for (String name : setting.names()) {
                String value = options.remove(name);
                if (value != null) {
                    settings.put(name, value);
                }
            }
        }
        return settings;
    }

    private static Setup.SecretSource secretSource(boolean demo, @Nullable String home) {
        if (demo) {
            return new Setup.Demo(ConnectionRequest::startDemo);
        }
        Path folder = home == null || home.isEmpty() ? Home.folder() : Path.of(home);
        return new Setup.Stored(folder.toAbsolutePath().resolve("secrets"));
    }

    private static List<Secret> startDemo(Scope database) {
        DemoProvider.Demo demo = ServiceLoader.load(DemoProvider.class, DemoProvider.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "demo=true needs the demo system. Put every jar of Spile's lib folder on the class path"))
                .start();
        return database.get(DemoProvider.Demo.class, () -> demo).secrets();
    }

    private static boolean flag(Map<String, String> options, String name, boolean otherwise) {
        String value = options.remove(name);
        return switch (value == null ? "" : key(value)) {
            case "" -> otherwise;
            case "true" -> true;
            case "false" -> false;
            default -> throw new IllegalArgumentException("The option " + name + " is true or false, not " + value);
        };
    }

    private static String key(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }
}
