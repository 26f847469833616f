package io.spile.demo.reader;

import io.spile.demo.dictionary.Attribute;
import io.spile.demo.dictionary.DataType.Family;
import io.spile.demo.dictionary.TableField;
import java.util.List;

/** The programs that go by the name of a table reader, and how their lines differ. */
public enum Edition {
    /** RFC_READ_TABLE as it was for twenty years. */
    CLASSIC,

    /** Its first rework, which brought GET_SORTED and ET_DATA. */
    EARLY,

    /** The rework as it is today. */
    CURRENT,

    /** BBP_RFC_READ_TABLE: a copy of the classic program that aligns its buffer. */
    BBP,

    /** /BODS/RFC_READ_TABLE and /SAPDS/RFC_READ_TABLE: copies of the classic program with a longer line. */
    DATA_SERVICES,

    /** The same two with a 2 at the end, which answer in one of five tables. */
    DATA_SERVICES_2;

    private static final int TIMESTAMP_SLOT = 14;
    private static final int LONG_TIMESTAMP_SLOT = 22;

    boolean isRework() {
        return this == EARLY || this == CURRENT;
    }

    /** The lengths of the lines that the reader can answer in, shortest first. */
    List<Integer> lineLengths() {
        return switch (this) {
            case CLASSIC, EARLY, CURRENT, BBP -> List.of(512);
            case DATA_SERVICES -> List.of(2048);
            case DATA_SERVICES_2 -> List.of(128, 512, 2048, 8192, 30_000);
        };
    }

    /** The TABLES parameter whose lines have that length. */
    String outputTable(int lineLength) {
        return this == DATA_SERVICES_2 ? "TBLOUT" + lineLength : "DATA";
    }

    /** The classic program lays every row over a flat buffer, which a table with a string can't be. */
    boolean castsWholeRow() {
        return this == CLASSIC || this == BBP || this == DATA_SERVICES;
    }

    /** On old systems that buffer does not start where a float may. */
    boolean canMisalignFloats() {
        return castsWholeRow() && this != BBP;
    }

    /** The characters that a field gets in a line. Only packed numbers ever get more than their length. */
    int slot(TableField field) {
        if (field.type().family() != Family.PACKED) {
            return field.length();
        }
        return switch (this) {
            case CLASSIC, BBP, DATA_SERVICES -> field.length();
            case EARLY -> field.length() + 1;
            case DATA_SERVICES_2 -> field.length() + 2;
            case CURRENT ->
                switch (field.get(Attribute.DATA_ELEMENT)) {
                    case "TIMESTAMP" -> TIMESTAMP_SLOT;
                    case "TIMESTAMPL" -> LONG_TIMESTAMP_SLOT;
                    default -> field.length() + (field.decimals() > 0 ? 2 : 1);
                };
        };
    }

    /** What FIELDS-LENGTH says, which in the early rework is not the truth. */
    int reportedLength(TableField field) {
        return this == EARLY ? field.length() : slot(field);
    }
}
