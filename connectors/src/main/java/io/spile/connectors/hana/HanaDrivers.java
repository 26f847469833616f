package io.spile.connectors.hana;

import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds SAP's driver: in the jar that {@code HANA_DRIVER} names, or else on the class path. */
final class HanaDrivers {
    private static final String VARIABLE = "HANA_DRIVER";

    /** Process-wide, as loaded classes are: a driver registers itself and is never unloaded. */
    private static final Map<Path, List<Driver>> LOADED = new ConcurrentHashMap<>();

    private HanaDrivers() {}

    static Driver find(String url, Map<String, String> environment) {
        String jar = environment.getOrDefault(VARIABLE, "").strip();
        List<Driver> named =
                jar.isEmpty() ? List.of() : LOADED.computeIfAbsent(Path.of(jar).toAbsolutePath(), HanaDrivers::load);
        return Stream.concat(named.stream(), DriverManager.drivers())
                .filter(driver -> accepts(driver, url))
                .findFirst()
                .orElseThrow(() -> missing(
                        jar.isEmpty()
                                ? "SAP's JDBC driver for HANA is missing, since its licence keeps it out of Spile"
                                : VARIABLE + " names " + jar + ", which holds no driver for HANA"));
    }

    private static List<Driver> load(Path jar) {
        if (!Files.isRegularFile(jar)) {
            throw missing(VARIABLE + " names " + jar + ", which is no file");
        }
        try {
            ClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, Driver.class.getClassLoader());
            return ServiceLoader.load(Driver.class, loader).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean accepts(Driver driver, String url) {
        try {
            return driver.acceptsURL(url);
        } catch (SQLException e) {
            return false;
        }
    }

    private static IllegalArgumentException missing(String what) {
        return new IllegalArgumentException(what + ". Take ngdbc.jar from your SAP HANA client, and set " + VARIABLE
                + " to its path or put it in Spile's lib folder");
    }
}
