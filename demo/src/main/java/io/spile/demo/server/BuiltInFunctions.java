package io.spile.demo.server;

import static io.spile.rfc.ScalarType.chars;

import io.spile.rfc.AbapException;
import io.spile.rfc.AbapMessage;
import io.spile.rfc.AbapType;
import io.spile.rfc.Direction;
import io.spile.rfc.FunctionDescription;
import io.spile.rfc.Parameter;
import io.spile.rfc.ScalarType;
import io.spile.rfc.StandardFunctions;
import io.spile.rfc.StructureType;
import io.spile.rfc.TableType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The modules that every system has, in front of the application's own. */
final class BuiltInFunctions {
    static final FunctionDescription RESET = StandardFunctions.SYSTEM_RESET_RFC_SERVER;
    static final FunctionDescription LOGON_PING =
            FunctionDescription.builder("RFCPING").build();

    private static final StructureType RESUMABLE = StructureType.builder("RSEXC")
            .chars("EXCEPTION", 30)
            .chars("RESUMABLE", 1)
            .build();
    private static final FunctionDescription INTERFACE = FunctionDescription.builder("RFC_GET_FUNCTION_INTERFACE")
            .importing("FUNCNAME", chars(30))
            .optional("LANGUAGE", chars(1), "SY-LANGU")
            .optional("NONE_UNICODE_LENGTH", chars(1))
            .exporting("REMOTE_BASXML_SUPPORTED", chars(1))
            .exporting("REMOTE_CALL", chars(1))
            .exporting("UPDATE_TASK", chars(1))
            .tables("PARAMS", StandardFunctions.RFC_FUNINT)
            .tables("RESUMABLE_EXCEPTIONS", RESUMABLE)
            .exceptions("FU_NOT_FOUND", "NAMETAB_FAULT")
            .build();
    static final List<FunctionDescription> ALL = List.of(StandardFunctions.RFC_PING, LOGON_PING, RESET, INTERFACE);
    private static final int TEXT_LENGTH = 79;

    private final Application application;
    private final List<FunctionModule> modules = List.of(
            FunctionModule.of(StandardFunctions.RFC_PING, call -> {}),
            FunctionModule.of(LOGON_PING, call -> {}),
            FunctionModule.of(RESET, call -> call.session().reset()),
            FunctionModule.of(INTERFACE, this::describe));

    BuiltInFunctions(Application application) {
        this.application = application;
    }

    Optional<FunctionModule> find(String function) {
        return modules.stream()
                .filter(module -> module.description().name().equals(function))
                .findFirst()
                .or(() -> application.find(function));
    }

    private void describe(Invocation call) {
        String name = call.inputs().text("FUNCNAME");
        FunctionDescription function = find(name)
                .orElseThrow(
                        () -> new AbapException("FU_NOT_FOUND", new AbapMessage("FL", "E", "046", List.of(name), "")))
                .description();
        call.set("PARAMS", interfaceRows(function, call.inputs().flag("NONE_UNICODE_LENGTH")));
        call.set("REMOTE_CALL", "R");
    }

    static List<Map<String, Object>> interfaceRows(FunctionDescription function, boolean inCharacters) {
        List<Map<String, Object>> rows = new ArrayList<>();
        for (Parameter parameter : function.parameters()) {
            rows.add(row(parameter, inCharacters));
        }
        function.exceptions().forEach(key -> rows.add(Map.of("PARAMCLASS", "X", "PARAMETER", key)));
        return rows;
    }

    private static Map<String, Object> row(Parameter parameter, boolean inCharacters) {
        AbapType type = parameter.direction() == Direction.TABLES && parameter.type() instanceof TableType table
                ? table.row()
                : parameter.type();
        Map<String, Object> row = new HashMap<>(
                switch (type) {
                    case ScalarType scalar ->
                        Map.of(
                                "TABNAME", scalar.isFlat() ? "" : scalar.kind().name(),
                                "EXID", scalar.kind().code(),
                                "INTLENGTH", lengthOf(scalar, inCharacters),
                                "DECIMALS", scalar.decimals());
                    case StructureType structure ->
                        Map.of(
                                "TABNAME", structure.name(),
                                "EXID", structure.isFlat() ? "u" : "v",
                                "INTLENGTH", structure.byteLength());
                    case TableType table ->
                        Map.of(
                                "TABNAME",
                                table.name(),
                                "EXID",
                                "h",
                                "INTLENGTH",
                                table.row().byteLength());
                });
        row.put("PARAMCLASS", parameter.direction().code());
        row.put("PARAMETER", parameter.name());
        row.put("DEFAULT", parameter.defaultValue());
        row.put(
                "PARAMTEXT",
                parameter.text().substring(0, Math.min(parameter.text().length(), TEXT_LENGTH)));
        row.put("OPTIONAL", parameter.optional() ? "X" : "");
        return row;
    }

    private static int lengthOf(ScalarType type, boolean inCharacters) {
        return switch (type.kind()) {
            case STRING, XSTRING -> 0;
            case CHAR, NUMC, DATE, TIME -> inCharacters ? type.length() : type.byteLength();
            default -> type.byteLength();
        };
    }
}
