package io.spile.sql.discovery;

import io.spile.rfc.AbapType;
import io.spile.rfc.Field;
import io.spile.rfc.ScalarType;
import io.spile.rfc.StructureType;
import io.spile.rfc.TableType;

/** ABAP's types as SAP's RFC SDK reports them, and so as ERPL shows them. */
final class SdkTypes {
    private SdkTypes() {}

    static String name(AbapType type) {
        return switch (type) {
            case StructureType structure -> structure.name();
            case TableType table -> table.name();
            case ScalarType scalar -> "RFCTYPE_" + name(scalar.kind());
        };
    }

    /** In bytes, with one to a character. That of a table is its row's. */
    static int length(AbapType type) {
        return size(type instanceof TableType table ? table.row() : type);
    }

    private static String name(ScalarType.Kind kind) {
        return switch (kind) {
            case NUMC -> "NUM";
            case RAW -> "BYTE";
            case PACKED -> "BCD";
            case INT4 -> "INT";
            case DECFLOAT16 -> "DECF16";
            case DECFLOAT34 -> "DECF34";
            case CHAR, DATE, TIME, INT1, INT2, INT8, FLOAT, UTCLONG, STRING, XSTRING -> kind.name();
        };
    }

    private static int size(AbapType type) {
        if (!(type instanceof StructureType structure)) {
            return isCharacters(type) ? type.byteLength() / 2 : type.byteLength();
        }
        int end = 0;
        for (Field field : structure.fields()) {
            end = aligned(end, field.type()) + size(field.type());
        }
        return aligned(end, structure);
    }

    private static int aligned(int offset, AbapType type) {
        return Math.ceilDiv(offset, alignment(type)) * alignment(type);
    }

    private static int alignment(AbapType type) {
        if (type instanceof StructureType structure) {
            return structure.fields().stream()
                    .mapToInt(field -> alignment(field.type()))
                    .max()
                    .orElse(1);
        }
        return isCharacters(type) ? 1 : type.alignment();
    }

    private static boolean isCharacters(AbapType type) {
        return type instanceof ScalarType scalar
                && switch (scalar.kind()) {
                    case CHAR, NUMC, DATE, TIME -> true;
                    default -> false;
                };
    }
}
