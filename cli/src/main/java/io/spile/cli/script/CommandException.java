package io.spile.cli.script;

import org.jspecify.annotations.Nullable;

/** A command failed. The message is all that the user sees, and holds no credential. */
public final class CommandException extends Exception {
    public CommandException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    public CommandException(String message) {
        super(message);
    }
}
