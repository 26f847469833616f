package io.spile.connectors.odata.model;

/** The primitive types, as far as they differ in how they are read or written. */
public enum Edm {
    STRING,
    GUID,
    BOOLEAN,
    BYTE,
    SBYTE,
    INT16,
    INT32,
    INT64,
    DECIMAL,
    FLOATING,
    BINARY,
    /** In v2, a DateTime that SAP marks as a date. */
    DATE,
    TIME,
    DATE_TIME,
    DATE_TIME_OFFSET,
    /** Enumerations, durations, geography and whatever else is kept as the text that the service sends. */
    OTHER;

    static Edm of(String type) {
        return switch (type) {
            case "Edm.String" -> STRING;
            case "Edm.Guid" -> GUID;
            case "Edm.Boolean" -> BOOLEAN;
            case "Edm.Byte" -> BYTE;
            case "Edm.SByte" -> SBYTE;
            case "Edm.Int16" -> INT16;
            case "Edm.Int32" -> INT32;
            case "Edm.Int64" -> INT64;
            case "Edm.Decimal" -> DECIMAL;
            case "Edm.Double", "Edm.Single", "Edm.Float" -> FLOATING;
            case "Edm.Binary" -> BINARY;
            case "Edm.Date" -> DATE;
            case "Edm.Time", "Edm.TimeOfDay" -> TIME;
            case "Edm.DateTime" -> DATE_TIME;
            case "Edm.DateTimeOffset" -> DATE_TIME_OFFSET;
            default -> OTHER;
        };
    }
}
