package io.spile.demo.modules;

import static io.spile.rfc.ScalarType.chars;
import static io.spile.rfc.ScalarType.raw;

import io.spile.demo.database.Database;
import io.spile.demo.database.StoredTable;
import io.spile.demo.dictionary.TableDefinition;
import io.spile.demo.library.FunctionGroup;
import io.spile.demo.library.FunctionLibrary;
import io.spile.demo.library.LibraryFunction;
import io.spile.demo.server.Invocation;
import io.spile.rfc.AbapException;
import io.spile.rfc.AbapMessage;
import io.spile.rfc.AbapType;
import io.spile.rfc.FunctionDescription;
import io.spile.rfc.Structure;
import io.spile.rfc.StructureType;
import io.spile.rfc.TableType;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** DDIF_FIELDINFO_GET, which describes the tables and the types that function modules use. */
public record DictionaryFunctions(Database database, FunctionLibrary library, StructureType dfies) {
    private static final FunctionGroup GROUP = new FunctionGroup("SDIFRUNTIME", "Interfaces for Type Runtime Objects");

    /** The header of a runtime object. Only the fields that clients are known to read are filled. */
    private static final StructureType X030L = StructureType.builder("X030L")
            .chars("TABNAME", 30)
            .chars("RESERVE1", 51)
            .field("FLDCNT", raw(2))
            .field("TABLEN", raw(4))
            .field("RESERVE2", raw(4))
            .chars("TABTYPE", 1)
            .chars("RESERVE3", 37)
            .field("UNICODELG", raw(1))
            .field("RESERVE4", raw(167))
            .build();

    private static final StructureType FIXED_VALUE = StructureType.builder("DDFIXVALUE")
            .chars("LOW", 10)
            .chars("HIGH", 10)
            .chars("OPTION", 2)
            .chars("DDLANGUAGE", 1)
            .chars("DDTEXT", 60)
            .build();

    public List<LibraryFunction> functions() {
        return List.of(GROUP.function("Read the fields of a table or type", fieldInfo(), this::describe));
    }

    private FunctionDescription fieldInfo() {
        StructureType lineDescription = StructureType.builder("DDTYPEDESC")
                .chars("TYPENAME", 30)
                .chars("TYPEKIND", 4)
                .field("FIELDS", new TableType("DDFIELDS", dfies))
                .build();
        return FunctionDescription.builder("DDIF_FIELDINFO_GET")
                .importing("TABNAME", chars(30))
                .optional("FIELDNAME", chars(30), "SPACE")
                .optional("LANGU", chars(1), "SY-LANGU")
                .optional("LFIELDNAME", chars(132), "SPACE")
                .optional("ALL_TYPES", chars(1), "SPACE")
                .optional("GROUP_NAMES", chars(1), "SPACE")
                .optional("UCLEN", raw(1))
                .exporting("X030L_WA", X030L)
                .exporting("DDOBJTYPE", chars(8))
                .exporting("DFIES_WA", dfies)
                .exporting("LINES_DESCR", new TableType("DDTYPELIST", lineDescription))
                .tables("DFIES_TAB", dfies)
                .tables("FIXED_VALUES", FIXED_VALUE)
                .exceptions("NOT_FOUND", "INTERNAL_ERROR")
                .build();
    }

    private void describe(Invocation call) {
        Structure inputs = call.inputs();
        String name = inputs.text("TABNAME");
        FieldInfo info = new FieldInfo(name, inputs.text("LANGU"), inputs.bytes("UCLEN")[0] != 1);
        Optional<TableDefinition> table = database.find(name).map(StoredTable::definition);
        if (table.isPresent()) {
            answerFields(call, table.get().kind().objectType(), info.ofTable(table.get()));
            answerHeader(call, info, "T", FieldInfo.rowType(table.get()));
            return;
        }
        AbapType type = library.type(name).orElseThrow(() -> notFound(name));
        if (type instanceof StructureType structure) {
            answerFields(call, "INTTAB", info.ofStructure(structure));
            answerHeader(call, info, "J", structure);
        } else if (type instanceof TableType lines && inputs.flag("ALL_TYPES")) {
            answerTableType(call, info, lines);
        } else {
            throw notFound(name);
        }
    }

    private static void answerFields(Invocation call, String kind, List<Map<String, Object>> all) {
        Structure inputs = call.inputs();
        String field = inputs.text("FIELDNAME");
        String path = inputs.text("LFIELDNAME");
        List<Map<String, Object>> rows = all.stream()
                .filter(row -> inputs.flag("ALL_TYPES")
                        || !("STRU".equals(row.get("DATATYPE")) || "TTYP".equals(row.get("DATATYPE"))))
                .filter(row -> field.isEmpty() || field.equals(row.get("FIELDNAME")))
                .filter(row -> path.isEmpty() || path.equals(row.get("LFIELDNAME")))
                .toList();
        if (rows.isEmpty()) {
            throw notFound(inputs.text("TABNAME"));
        }
        call.set("DDOBJTYPE", kind);
        if (path.isEmpty()) {
            call.set("DFIES_TAB", rows);
        } else {
            call.set("DFIES_WA", rows.getFirst());
        }
    }

    private static void answerTableType(Invocation call, FieldInfo info, TableType type) {
        Map<String, Object> line = info.ofLine(type.row());
        call.set("DDOBJTYPE", "TTYP");
        call.set("DFIES_WA", line);
        call.set("X030L_WA", header(info, "L", 0, type.byteLength()));
        if (type.row() instanceof StructureType row) {
            FieldInfo rowInfo = new FieldInfo(row.name(), info.language(), info.unicode());
            call.set(
                    "LINES_DESCR",
                    List.of(
                            Map.of("TYPENAME", type.name(), "TYPEKIND", "TTYP", "FIELDS", List.of(line)),
                            Map.of("TYPENAME", row.name(), "TYPEKIND", "STRU", "FIELDS", rowInfo.ofStructure(row))));
        }
    }

    private static void answerHeader(Invocation call, FieldInfo info, String kind, StructureType row) {
        call.set(
                "X030L_WA",
                header(info, kind, row.fields().size(), info.laidOut(row).byteLength()));
    }

    private static Map<String, Object> header(FieldInfo info, String kind, int fields, int bytes) {
        return Map.of(
                "TABNAME", info.object(),
                "FLDCNT",
                        ByteBuffer.allocate(Short.BYTES)
                                .putShort((short) fields)
                                .array(),
                "TABLEN", ByteBuffer.allocate(Integer.BYTES).putInt(bytes).array(),
                "TABTYPE", kind,
                "UNICODELG", new byte[] {(byte) (info.unicode() ? 2 : 1)});
    }

    private static AbapException notFound(String name) {
        return new AbapException("NOT_FOUND", new AbapMessage("DA", "E", "300", List.of(name), ""));
    }
}
