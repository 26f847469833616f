package io.spile.load.config;

/** Something is wrong in what the user wrote, so running it again will not help. */
public final class ConfigException extends RuntimeException {
    public ConfigException(String message) {
        super(message);
    }
}
