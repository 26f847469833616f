package io.spile.demo.modules;

import io.spile.demo.dictionary.Attribute;
import io.spile.demo.dictionary.DataType;
import io.spile.demo.dictionary.TableDefinition;
import io.spile.demo.dictionary.TableField;
import io.spile.rfc.AbapType;
import io.spile.rfc.Field;
import io.spile.rfc.ScalarType;
import io.spile.rfc.StructureType;
import io.spile.rfc.TableType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the DFIES rows of one dictionary object.
 *
 * @param unicode whether offsets and lengths count two bytes to a character
 */
record FieldInfo(String object, String language, boolean unicode) {
    private static final int FLOAT_DECIMALS = 16;

    List<Map<String, Object>> ofTable(TableDefinition table) {
        List<Field> layout = laidOut(rowType(table)).fields();
        boolean translated = table.texts().containsKey(language);
        List<Map<String, Object>> rows = new ArrayList<>();
        for (TableField field : table.fields()) {
            Map<String, Object> row = placed(elementary(field), field.name(), "", layout.get(rows.size()), 0);
            if (!translated) {
                row.remove(Attribute.TEXT.column());
            }
            rows.add(row);
        }
        for (String association : table.associations()) {
            rows.add(new HashMap<>(Map.of("FIELDNAME", association, "LFIELDNAME", association, "DATATYPE", "NODE")));
        }
        return numbered(rows);
    }

    /** A substructure is followed by its components, at offsets from the start of the outermost structure. */
    List<Map<String, Object>> ofStructure(StructureType structure) {
        List<Map<String, Object>> rows = new ArrayList<>();
        addComponents(structure, "", 0, rows);
        return numbered(rows);
    }

    /** The one row that stands for the line of a table type. */
    Map<String, Object> ofLine(AbapType line) {
        Map<String, Object> row = placed(describe(line), "", "", new Field("", inMemory(line), 0), 0);
        return numbered(List.of(row)).getFirst();
    }

    /** A table's row as ABAP holds it. */
    static StructureType rowType(TableDefinition table) {
        StructureType.Builder row = StructureType.builder(table.name());
        for (TableField field : table.fields()) {
            ScalarType.Kind kind = ScalarType.Kind.ofCode(
                            String.valueOf(field.type().letter()))
                    .orElseThrow();
            row.field(field.name(), ScalarType.ofBytes(kind, field.internalLength(), field.decimals()));
        }
        return row.build();
    }

    private void addComponents(StructureType structure, String path, int start, List<Map<String, Object>> rows) {
        List<Field> layout = laidOut(structure).fields();
        for (int i = 0; i < layout.size(); i++) {
            Field field = structure.fields().get(i);
            rows.add(placed(describe(field.type()), field.name(), path, layout.get(i), start));
            if (field.type() instanceof StructureType inner) {
                addComponents(
                        inner, path + field.name() + "-", start + layout.get(i).offset(), rows);
            }
        }
    }

    private List<Map<String, Object>> numbered(List<Map<String, Object>> rows) {
        for (int i = 0; i < rows.size(); i++) {
            rows.get(i).putAll(Map.of("TABNAME", object, "LANGU", language, "POSITION", i + 1));
        }
        return rows;
    }

    private static Map<String, Object> placed(
            Map<String, Object> type, String name, String path, Field place, int start) {
        Map<String, Object> row = new HashMap<>(type);
        row.put("FIELDNAME", name);
        row.put("LFIELDNAME", path + name);
        row.put("OFFSET", start + place.offset());
        row.put("INTLEN", place.type().byteLength());
        return row;
    }

    private static Map<String, Object> describe(AbapType type) {
        return switch (type) {
            case ScalarType scalar -> elementary(dictionaryField(scalar));
            case StructureType structure ->
                Map.of(
                        "DATATYPE",
                        "STRU",
                        "COMPTYPE",
                        "S",
                        "ROLLNAME",
                        structure.name(),
                        "INTTYPE",
                        structure.isFlat() ? "u" : "v");
            case TableType table ->
                Map.of("DATATYPE", "TTYP", "COMPTYPE", "L", "ROLLNAME", table.name(), "INTTYPE", "h");
        };
    }

    private static Map<String, Object> elementary(TableField field) {
        DataType type = field.type();
        Map<String, Object> row = new HashMap<>();
        field.attributes().forEach((attribute, value) -> row.put(attribute.column(), value));
        row.put("DATATYPE", type.name());
        row.put("INTTYPE", String.valueOf(type.letter()));
        row.put("LENG", field.length());
        row.put("OUTPUTLEN", outputLength(field));
        row.put("DECIMALS", type == DataType.FLTP ? FLOAT_DECIMALS : field.decimals());
        row.put("KEYFLAG", field.key() ? "X" : "");
        row.put("COMPTYPE", field.get(Attribute.DATA_ELEMENT).isEmpty() ? "" : "E");
        return row;
    }

    /** The width on a screen, with separators. */
    private static int outputLength(TableField field) {
        int length = field.length();
        return switch (field.type().letter()) {
            case 'D', 'T' -> length + 2;
            case 's', 'I', '8' -> length + 1;
            case 'P' -> length + (field.decimals() > 0 ? 1 : 0) + (length - field.decimals() - 1) / 3;
            case 'X' -> 2 * length;
            case 'F' -> 22;
            case 'a' -> 24;
            case 'e' -> 46;
            case 'p' -> 30;
            default -> length;
        };
    }

    private static TableField dictionaryField(ScalarType scalar) {
        DataType type = switch (scalar.kind()) {
            case CHAR -> DataType.CHAR;
            case NUMC -> DataType.NUMC;
            case DATE -> DataType.DATS;
            case TIME -> DataType.TIMS;
            case RAW -> DataType.RAW;
            case PACKED -> DataType.DEC;
            case INT1 -> DataType.INT1;
            case INT2 -> DataType.INT2;
            case INT4 -> DataType.INT4;
            case INT8 -> DataType.INT8;
            case FLOAT -> DataType.FLTP;
            case DECFLOAT16 -> DataType.D16N;
            case DECFLOAT34 -> DataType.D34N;
            case UTCLONG -> DataType.UTCL;
            case STRING -> DataType.STRG;
            case XSTRING -> DataType.RSTR;
        };
        int length = type.minLength() == type.maxLength() ? type.maxLength() : scalar.length();
        return TableField.field(type.name(), type, length, scalar.decimals(), "");
    }

    AbapType inMemory(AbapType type) {
        return switch (type) {
            case StructureType structure -> laidOut(structure);
            case ScalarType scalar
            when !unicode && "CNDT".contains(scalar.kind().code()) -> ScalarType.raw(scalar.length());
            default -> type;
        };
    }

    StructureType laidOut(StructureType structure) {
        if (unicode) {
            return structure;
        }
        StructureType.Builder narrow = StructureType.builder(structure.name());
        structure.fields().forEach(field -> narrow.field(field.name(), inMemory(field.type())));
        return narrow.build();
    }
}
