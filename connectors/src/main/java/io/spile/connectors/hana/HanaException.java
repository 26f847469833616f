package io.spile.connectors.hana;

import java.sql.SQLException;
import java.util.Objects;

/** HANA, or the way to it, has failed. The message is for the user, and may quote a value. */
public final class HanaException extends RuntimeException {
    /** What the caller can do about it. */
    public enum Reason {
        /** No connection, or no logon. */
        UNREACHABLE,
        /** A lock or a time limit: the same work may succeed later. */
        BUSY,
        FORBIDDEN,
        NOT_FOUND,
        /** The statement or one of its values is wrong. */
        REFUSED,
        INTERNAL
    }

    static final int LOGON_FAILED = 10;

    private final Reason reason;
    private final int code;

    HanaException(Reason reason, int code, String message) {
        super(message);
        this.reason = reason;
        this.code = code;
    }

    static HanaException of(HanaLogon logon, SQLException cause) {
        HanaException failure =
                new HanaException(reasonOf(cause), cause.getErrorCode(), logon + " answered: " + cause.getMessage());
        failure.initCause(cause);
        return failure;
    }

    static Reason reasonOf(SQLException cause) {
        String state = Objects.requireNonNullElse(cause.getSQLState(), "");
        int code = cause.getErrorCode();
        return switch (code) {
            case 131, 133, 613 -> Reason.BUSY;
            case 258 -> Reason.FORBIDDEN;
            case 259, 362, 397 -> Reason.NOT_FOUND;
            default -> {
                if (state.startsWith("08")) {
                    yield Reason.UNREACHABLE;
                }
                // HANA numbers the errors of SQL from 256 on, and 7 is a feature that it lacks.
                boolean isSql = code == 7 || (code >= 256 && code < 512) || state.matches("(22|23|42).*");
                yield isSql ? Reason.REFUSED : Reason.INTERNAL;
            }
        };
    }

    public Reason reason() {
        return reason;
    }

    /** HANA's own, or 0. */
    public int code() {
        return code;
    }
}
