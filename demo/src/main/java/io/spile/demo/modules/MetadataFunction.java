package io.spile.demo.modules;

import static io.spile.rfc.ScalarType.DATE;
import static io.spile.rfc.ScalarType.TIME;
import static io.spile.rfc.ScalarType.chars;

import io.spile.demo.database.Database;
import io.spile.demo.library.FunctionGroup;
import io.spile.demo.library.FunctionLibrary;
import io.spile.demo.library.LibraryFunction;
import io.spile.demo.server.Invocation;
import io.spile.demo.server.RfcServer;
import io.spile.rfc.AbapType;
import io.spile.rfc.FunctionDescription;
import io.spile.rfc.Parameter;
import io.spile.rfc.StandardFunctions;
import io.spile.rfc.Structure;
import io.spile.rfc.StructureType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * RFC_METADATA_GET, which describes functions and all their types in one call. The demo keeps no history, so everything
 * has one time stamp. It has no data elements either, so INDIRECTTYPES stays empty.
 */
public record MetadataFunction(Database database, FunctionLibrary library) {
    private static final FunctionGroup GROUP = new FunctionGroup("RFC_METADATA", "Metadata in one round trip");
    private static final String CHANGED_ON = "20260101";
    private static final String CHANGED_AT = "000000";

    private static final StructureType FUNCTION_NAME = StructureType.builder("RFCFUNCTIONNAME")
            .chars("FUNCTIONNAME", 30)
            .chars("BASXML_SUPPORTED", 1)
            .field("UDAT", DATE)
            .field("UTIME", TIME)
            .build();
    private static final StructureType TYPE_NAME = typeName("RFC_MD_DDIC_NAME").build();

    private static final FunctionDescription METADATA = FunctionDescription.builder("RFC_METADATA_GET")
            .optional("DEEP", chars(1))
            .optional("LANGUAGE", chars(1), "SY-LANGU")
            .optional("GET_CLIENT_DEP_FIELDS", chars(1))
            .optional("GET_TIMESTAMPS", chars(1))
            .tables("FUNCTIONNAMES", FUNCTION_NAME)
            .tables("DATATYPES", TYPE_NAME)
            .tables("KNOWN_DATATYPES", TYPE_NAME)
            .tables("PARAMETERS", parameterRow())
            .tables("DATATYPESCONT", TypeContents.ROW)
            .tables(
                    "INDIRECTTYPES",
                    typeName("RFC_METADATA_DDIC_INDIRECT")
                            .chars("FIELDTYPE", 30)
                            .build())
            .tables(
                    "FUNC_ERRORS",
                    withException(StructureType.builder("RFC_FUNC_ERROR").chars("FUNCNAME", 30)))
            .tables("DD_ERRORS", withException(typeName("RFC_DD_ERROR")))
            .exceptions("INVALID_MODE", "INTERNAL_ERROR")
            .build();

    public List<LibraryFunction> functions() {
        return List.of(GROUP.function("Read the metadata of functions and types", METADATA, this::describe));
    }

    private void describe(Invocation call) {
        Structure inputs = call.inputs();
        TypeContents types = new TypeContents(
                inputs.flag("DEEP"),
                inputs.flag("GET_TIMESTAMPS") ? CHANGED_ON + CHANGED_AT : "",
                column(inputs, "KNOWN_DATATYPES", "TABNAME"));
        describeFunctions(call, types);
        List<Map<String, String>> errors = new ArrayList<>();
        for (String name : column(inputs, "DATATYPES", "TABNAME")) {
            type(name).ifPresentOrElse(types::add, () -> errors.add(Map.of("TABNAME", name, "EXCEPTION", "NOT_FOUND")));
        }
        call.set("DATATYPESCONT", types.rows());
        call.set("DD_ERRORS", errors);
    }

    private void describeFunctions(Invocation call, TypeContents types) {
        List<Map<String, String>> names = new ArrayList<>();
        List<Map<String, Object>> parameters = new ArrayList<>();
        List<Map<String, String>> errors = new ArrayList<>();
        for (String name : column(call.inputs(), "FUNCTIONNAMES", "FUNCTIONNAME")) {
            Optional<FunctionDescription> function =
                    library.find(name).map(found -> found.module().description());
            names.add(
                    function.isPresent() && call.inputs().flag("GET_TIMESTAMPS")
                            ? Map.of("FUNCTIONNAME", name, "UDAT", CHANGED_ON, "UTIME", CHANGED_AT)
                            : Map.of("FUNCTIONNAME", name));
            if (function.isEmpty()) {
                errors.add(Map.of("FUNCNAME", name, "EXCEPTION", "FU_NOT_FOUND"));
                continue;
            }
            for (Map<String, Object> row : RfcServer.interfaceRows(function.get())) {
                Map<String, Object> named = new HashMap<>(row);
                named.put("FUNCNAME", name);
                parameters.add(named);
            }
            function.get().parameters().stream().map(Parameter::type).forEach(types::addUsed);
        }
        call.set("FUNCTIONNAMES", names);
        call.set("PARAMETERS", parameters);
        call.set("FUNC_ERRORS", errors);
    }

    private Optional<AbapType> type(String name) {
        return database.find(name)
                .<AbapType>map(table -> FieldInfo.rowType(table.definition()))
                .or(() -> library.type(name));
    }

    private static List<String> column(Structure inputs, String table, String field) {
        return inputs.table(table).stream()
                .map(row -> row.text(field))
                .distinct()
                .toList();
    }

    private static StructureType parameterRow() {
        StructureType.Builder row = StructureType.builder("RFC_METADATA_PARAMS").chars("FUNCNAME", 30);
        StandardFunctions.RFC_FUNINT.fields().forEach(field -> row.field(field.name(), field.type()));
        return row.build();
    }

    private static StructureType.Builder typeName(String structure) {
        return StructureType.builder(structure).chars("TABNAME", 30).chars("FIELDNAME", 30);
    }

    private static StructureType withException(StructureType.Builder subject) {
        return subject.chars("EXCEPTION", 30).chars("EXCEPTION_TEXT", 255).build();
    }
}
