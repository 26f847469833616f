package io.spile.connectors.function;

import io.spile.rfc.AbapType;
import io.spile.rfc.FunctionDescription;
import io.spile.rfc.StructureType;
import java.util.List;

/** A named part of a reply: an output of the module, or a field of a structure. */
record Member(String name, AbapType type) {
    static List<Member> outputsOf(FunctionDescription function) {
        return function.parameters().stream()
                .filter(parameter -> parameter.direction().isOutput())
                .map(parameter -> new Member(parameter.name(), parameter.type()))
                .toList();
    }

    static List<Member> fieldsOf(StructureType structure) {
        return structure.fields().stream()
                .map(field -> new Member(field.name(), field.type()))
                .toList();
    }
}
