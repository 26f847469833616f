package io.spile.sql.bw;

import static io.spile.sql.catalogue.SqlType.ANY;
import static io.spile.sql.catalogue.SqlType.BOOLEAN;
import static io.spile.sql.catalogue.SqlType.VARCHAR;

import io.spile.rfc.RfcSystem;
import io.spile.sources.bw.bics.BicsSession;
import io.spile.sources.bw.directory.Targets;
import io.spile.sources.bw.query.Axis;
import io.spile.sources.bw.query.BwQuery;
import io.spile.sources.bw.query.Drill;
import io.spile.sources.bw.query.Filter;
import io.spile.sources.bw.query.Operation;
import io.spile.sources.bw.query.Step;
import io.spile.sources.bw.query.VariableValue;
import io.spile.sources.rfc.Range;
import io.spile.sql.catalogue.Call;
import io.spile.sql.catalogue.ModuleUse;
import io.spile.sql.catalogue.ModuleUse.Invocation;
import io.spile.sql.catalogue.Parameter;
import io.spile.sql.table.ReadTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The parameters that say which query to run and how, and the modules that running it calls. */
final class QueryArguments {
    static final Parameter<List<String>> ROWS =
            Parameter.named("rows", VARCHAR.list(), "The characteristics of the rows, in place of the query's own");
    static final Parameter<List<String>> COLUMNS =
            Parameter.named("columns", VARCHAR.list(), "Key figures, and characteristics for a cross-tab");
    static final Parameter<Object> FILTERS = Parameter.named(
            "filters", ANY, "Shaped like variables; each replaces the default filter of its characteristic");
    static final Parameter<Object> VARIABLES = Parameter.named(
            "variables", ANY, "A struct of values or lists, or a list of structs with NAME, SIGN, OP, LOW and HIGH");
    static final Parameter<Object> NODES = Parameter.named(
            "hierarchy_variables",
            ANY,
            "A list of structs with NAME, LOW, HIERARCHY_NAME, HIERARCHY_VERSION and HIERARCHY_DUE_DATE");
    static final Parameter<String> VARIANT = Parameter.named("variant", VARCHAR, "A saved set of variable values");
    static final Parameter<String> PROVIDER =
            Parameter.named("provider", VARCHAR, "The query's InfoProvider, which saves reading table RSRREPDIR");
    static final Parameter<Boolean> RAW = Parameter.named(
            "raw", BOOLEAN, "Takes the figures as BW computes them, without conditions and local calculations");

    /** What opening a query by its name may call. */
    static final List<ModuleUse> DESCRIBING = joined(
            List.of(
                    new ModuleUse(BicsSession.CREATE, Invocation.ALWAYS, "Starts a BICS session"),
                    new ModuleUse(BicsSession.OPEN, Invocation.ALWAYS, "Opens the query"),
                    new ModuleUse(BicsSession.DESIGN_TIME, Invocation.ALWAYS, "Describes the query"),
                    new ModuleUse(BicsSession.VARIABLES, Invocation.ALWAYS, "Lists its variables, if it has any"),
                    new ModuleUse(BicsSession.CLOSE, Invocation.ALWAYS, "Closes the query"),
                    new ModuleUse(BicsSession.MESSAGES, Invocation.OPTIONAL, "Says why BW refused a call")),
            ReadTable.MODULES);

    static final List<ModuleUse> RUNNING = joined(
            List.of(
                    new ModuleUse(
                            BicsSession.SUBMIT, Invocation.ALWAYS, "Ends the entry of variables, if there are any"),
                    new ModuleUse(BicsSession.INITIAL_STATE, Invocation.ALWAYS, "Gives the default axes and filters"),
                    new ModuleUse(BicsSession.SET_STATE, Invocation.ALWAYS, "Sets axes and filters"),
                    new ModuleUse(BicsSession.RESULT_SET, Invocation.ALWAYS, "Computes the result")),
            DESCRIBING);

    private QueryArguments() {}

    static BwQuery read(Call call, RfcSystem system, String name) {
        List<VariableValue> variables = new ArrayList<>();
        ranges(call, VARIABLES)
                .forEach((variable, ranges) ->
                        ranges.forEach(range -> variables.add(new VariableValue(variable, range))));
        call.find(NODES).ifPresent(nodes -> variables.addAll(Selections.nodes(NODES.name(), nodes)));
        List<Step> steps = new ArrayList<>();
        call.find(ROWS).ifPresent(names -> steps.add(new Drill(Axis.ROWS, Operation.SET, names)));
        call.find(COLUMNS).ifPresent(names -> steps.add(new Drill(Axis.COLUMNS, Operation.SET, names)));
        ranges(call, FILTERS)
                .forEach((characteristic, ranges) -> steps.add(new Filter(characteristic, Operation.SET, ranges)));
        for (String row : call.find(ROWS).orElse(List.of())) {
            if (call.find(COLUMNS).orElse(List.of()).stream().anyMatch(row::equalsIgnoreCase)) {
                throw new IllegalArgumentException(row + " cannot be in both rows and columns");
            }
        }
        return new BwQuery(
                Targets.resolve(system, name, call.find(PROVIDER).orElse("")),
                variables,
                call.find(VARIANT).orElse(""),
                steps,
                call.find(RAW).orElse(false));
    }

    private static Map<String, List<Range>> ranges(Call call, Parameter<Object> parameter) {
        return call.find(parameter)
                .map(argument -> Selections.ranges(parameter.name(), argument))
                .orElse(Map.of());
    }

    private static List<ModuleUse> joined(List<ModuleUse> own, List<ModuleUse> others) {
        return Stream.concat(own.stream(), others.stream()).toList();
    }
}
