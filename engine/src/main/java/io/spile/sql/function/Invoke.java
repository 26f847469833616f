package io.spile.sql.function;

import static io.spile.spi.ValueType.ANY;
import static io.spile.spi.ValueType.VARCHAR;

import io.spile.connectors.function.Arguments;
import io.spile.connectors.function.ResultView;
import io.spile.connectors.function.ValueMapping;
import io.spile.connectors.rfc.ModuleUse;
import io.spile.connectors.rfc.ModuleUse.Invocation;
import io.spile.connectors.rfc.RfcSystems;
import io.spile.connectors.table.ReadSettings;
import io.spile.rfc.FunctionDescription;
import io.spile.rfc.RfcSystem;
import io.spile.rfc.Structure;
import io.spile.spi.Context;
import io.spile.spi.Parameter;
import io.spile.spi.scan.Source;
import io.spile.sql.catalogue.Call;
import io.spile.sql.catalogue.Feature;
import io.spile.sql.catalogue.SqlFunction;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The function {@code sap_rfc_invoke}. */
public final class Invoke {
    /** What reading any module's interface may call. */
    public static final List<ModuleUse> INTERFACE_MODULES = List.of(
            new ModuleUse("RFC_GET_FUNCTION_INTERFACE", Invocation.METADATA, "Describes a module's parameters"),
            new ModuleUse("DDIF_FIELDINFO_GET", Invocation.METADATA, "Describes their structures"));

    private static final Parameter<String> FUNCTION =
            Parameter.required("function_name", VARCHAR, "A remote-enabled function module");
    /** Not a list type, since that would refuse the NULL that skips an input. */
    private static final Parameter<Object> ARGUMENTS = new Parameter<>(
            "arguments", ANY, Parameter.Kind.VARARGS, "One struct that names the inputs, or their values in order");

    private static final Parameter<String> PATH =
            Parameter.named("path", VARCHAR, "The table or structure to return as rows, such as '/FLIGHT_LIST'");

    public static final Feature FEATURE = Feature.of(
            "erpl_rfc",
            "Calling function modules",
            SqlFunction.named("sap_rfc_invoke", "Calls a function module, once, and never again after a failure")
                    .example("SELECT * FROM sap_rfc_invoke('BAPI_FLIGHT_GETLIST', {'AIRLINE': 'LH'},"
                            + " path = '/FLIGHT_LIST')")
                    .parameters(FUNCTION, ARGUMENTS, PATH, Parameter.SECRET)
                    .calls("<user-specified>", Invocation.USER_SPECIFIED, "The module that the call names")
                    .calls(INTERFACE_MODULES)
                    .table(Invoke::source));

    private Invoke() {}

    /** How this statement's settings have a module's outputs typed. */
    public static ValueMapping mapping(Context call) {
        return new ValueMapping(call.setting(ReadSettings.EXACT_TEXT), call.setting(ReadSettings.INVALID_AS_NULL));
    }

    private static Source source(Call call) {
        RfcSystem system = RfcSystems.of(call);
        SapSessions sessions = SapSessions.of(call);
        FunctionDescription function = sessions.on(system).describe(call.get(FUNCTION));
        ResultView view = new ResultView(function, call.find(PATH).orElse(""), mapping(call));
        List<?> arguments = (List<?>) call.get(ARGUMENTS);
        io.spile.rfc.Call request = arguments.size() == 1 && arguments.getFirst() instanceof Map<?, ?> byName
                ? Arguments.named(function, byName)
                : Arguments.positional(function, arguments);
        Supplier<Structure> reply =
                call.runScope().get(StatementCalls.class, StatementCalls::new).reply(sessions, system, request);
        return call.once(view.columns(), () -> view.rows(reply.get(), system.name()));
    }
}
