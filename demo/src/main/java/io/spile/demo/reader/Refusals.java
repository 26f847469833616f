package io.spile.demo.reader;

import io.spile.rfc.AbapException;
import io.spile.rfc.AbapFailure;
import io.spile.rfc.AbapMessage;
import io.spile.rfc.RfcException;
import java.util.Arrays;
import java.util.List;

/** How a reader says no. Only the reworks send a message with an exception, and only they catch the database's errors. */
record Refusals(Edition edition, String table) {
    private static final int VARIABLE_LENGTH = 50;

    AbapException noSuchTable() {
        return raise("TABLE_NOT_AVAILABLE", "DA", "131", table);
    }

    AbapException notAuthorized() {
        return new AbapException("NOT_AUTHORIZED");
    }

    AbapException nothingToRead() {
        return raise("TABLE_WITHOUT_DATA", "AD", "718", table);
    }

    AbapException unknownField() {
        return edition.isRework() ? nothingToRead() : new AbapException("FIELD_NOT_VALID");
    }

    AbapException lineTooWide() {
        return raise("DATA_BUFFER_EXCEEDED", "AD", "559", table);
    }

    AbapException badOption(String rule) {
        return raise("OPTION_NOT_VALID", "SAIS", "000", rule);
    }

    AbapException suspectClause(String clause) {
        return raise(
                "OPTION_NOT_VALID", "SAIS", "000", "RFC_READ_TABLE with suspect WHERE-Clause", table, " -", clause);
    }

    RfcException badStatement(ClauseException cause) {
        return failedSelect(cause.reason().name(), String.valueOf(cause.getMessage()));
    }

    RfcException databaseFault() {
        return failedSelect("DBIF_RSQL_SQL_ERROR", "An SQL error occurred when accessing a table.");
    }

    /** One handler takes a bad statement and a fault of the database. The early rework does not even pass the text on. */
    private RfcException failedSelect(String runtimeError, String text) {
        return switch (edition) {
            case EARLY -> raise("OPTION_NOT_VALID", "SAIS", "000", "DB_Error", table);
            case CURRENT -> raise("OPTION_NOT_VALID", "SAIS", "000", "DB_Error on", table, ":", text);
            default -> new AbapFailure(runtimeError, text);
        };
    }

    AbapFailure wrongAlignment() {
        return new AbapFailure("ASSIGN_BASE_WRONG_ALIGNMENT", "Error in ASSIGN assignment in program SAPLSDTX .");
    }

    AbapFailure illegalCast() {
        return new AbapFailure("ASSIGN_CASTING_ILLEGAL_CAST", "Error with ASSIGN ... CASTING in program SAPLSDTX .");
    }

    private AbapException raise(String key, String messageClass, String number, String... variables) {
        List<String> cut = Arrays.stream(variables)
                .map(text -> text.substring(0, Math.min(text.length(), VARIABLE_LENGTH)))
                .toList();
        return edition.isRework()
                ? new AbapException(key, new AbapMessage(messageClass, "E", number, cut, ""))
                : new AbapException(key);
    }
}
