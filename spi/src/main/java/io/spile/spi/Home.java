package io.spile.spi;

import java.nio.file.Path;

/** The folder for stored secrets and the shell's history. */
public final class Home {
    private Home() {}

    public static Path secrets(Path home) {
        return home.toAbsolutePath().resolve("secrets");
    }

    public static Path folder() {
        String chosen = System.getenv().getOrDefault("SPILE_HOME", "");
        return chosen.isEmpty() ? Path.of(System.getProperty("user.home"), ".spile") : Path.of(chosen);
    }
}
