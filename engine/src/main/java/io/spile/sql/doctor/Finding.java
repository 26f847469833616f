package io.spile.sql.doctor;

import io.spile.rfc.AbapException;
import io.spile.rfc.AbapFailure;

/**
 * The outcome of one check.
 *
 * @param summary fit for strangers: it names no host, user or system, and quotes no text of SAP's
 * @param ask what to ask the Basis team for, if anything; also fit for strangers
 * @param detail for the user alone
 */
record Finding(String check, Status status, String summary, String ask, String detail) {
    enum Status {
        OK,
        /** Some function is slower for it, or does not work. */
        WARNING,
        /** No table can be read, or not one that the user named. */
        FAILED,
        SKIPPED
    }

    static Finding of(String check, Status status, String summary) {
        return new Finding(check, status, summary, "", "");
    }

    /** Something went wrong that only its own message explains. */
    static Finding unexpected(String check, Status status, RuntimeException failure) {
        String kind = switch (failure) {
            case AbapException raised -> "SAP raised " + raised.key();
            case AbapFailure dump -> ("SAP ended the session. " + dump.runtimeError()).strip();
            default -> failure.getClass().getSimpleName();
        };
        return of(check, status, "The check failed: " + kind).because(failure);
    }

    Finding asking(String what) {
        return new Finding(check, status, summary, what, detail);
    }

    Finding detailed(String text) {
        return new Finding(check, status, summary, ask, text);
    }

    Finding because(RuntimeException failure) {
        return detailed(String.valueOf(failure.getMessage()));
    }
}
