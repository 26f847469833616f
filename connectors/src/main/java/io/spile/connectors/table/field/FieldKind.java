package io.spile.connectors.table.field;

/** The dictionary's types, grouped by how a table read spells and compares them. */
public enum FieldKind {
    CHAR,
    NUMC,
    /** Readable only together with the length field before it. */
    LONG_CHAR,
    SHORT_STRING,
    STRING,
    DATE,
    TIME,
    TIMESTAMP,
    SMALL_INTEGER,
    INTEGER,
    PACKED,
    FLOAT,
    /** A decimal float that the dictionary gives a fixed number of decimals. */
    FIXED_DECFLOAT,
    DECFLOAT,
    RAW,
    /** Readable only together with the length field before it. */
    LONG_RAW,
    RAW_STRING,
    /** A type newer than this list. It is delivered as SAP spells it. */
    UNKNOWN;

    static FieldKind of(String dataType) {
        return switch (dataType) {
            case "CHAR", "CLNT", "LANG", "CUKY", "UNIT" -> CHAR;
            case "NUMC", "ACCP" -> NUMC;
            case "LCHR" -> LONG_CHAR;
            case "SSTR" -> SHORT_STRING;
            case "STRG" -> STRING;
            case "DATS", "DATN" -> DATE;
            case "TIMS", "TIMN" -> TIME;
            case "UTCL", "UTCS", "UTCM" -> TIMESTAMP;
            case "INT1", "INT2", "PREC" -> SMALL_INTEGER;
            case "INT4", "INT8" -> INTEGER;
            case "DEC", "CURR", "QUAN" -> PACKED;
            case "FLTP" -> FLOAT;
            case "D16D", "D34D" -> FIXED_DECFLOAT;
            case "D16N", "D16R", "D16S", "D34N", "D34R", "D34S" -> DECFLOAT;
            case "RAW" -> RAW;
            case "LRAW" -> LONG_RAW;
            case "RSTR", "GGM1" -> RAW_STRING;
            default -> UNKNOWN;
        };
    }

    public boolean isVariableLength() {
        return this == SHORT_STRING || this == STRING || this == RAW_STRING;
    }

    public boolean isFixedPoint() {
        return this == SMALL_INTEGER || this == INTEGER || this == PACKED;
    }

    public boolean isFixedRaw() {
        return this == RAW || this == LONG_RAW;
    }

    public boolean needsLengthField() {
        return this == LONG_CHAR || this == LONG_RAW;
    }
}
