package io.spile.connectors.bw;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spile.connectors.bw.query.Xml;
import io.spile.rfc.AbapType;
import io.spile.rfc.Direction;
import io.spile.rfc.Field;
import io.spile.rfc.FunctionDescription;
import io.spile.rfc.Parameter;
import io.spile.rfc.ScalarType;
import io.spile.rfc.Structure;
import io.spile.rfc.StructureType;
import io.spile.rfc.TableType;
import io.spile.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.w3c.dom.Element;

/**
 * A BICS call of a real system. Its client declared text lengths carelessly, so all text is a string here; rows of numbers
 * keep their recorded offsets.
 */
record Recording(String module, Map<String, Parameter> parameters, Map<String, Object> values) {
    static Recording of(String file) throws IOException {
        String xml = Files.readString(Prerequisites.shared("reference/recorded/bics/" + file + ".xml"))
                .replaceAll("(</?)RESENTATION_", "$1PRESENTATION_");
        Element root = Xml.parse(xml.getBytes(UTF_8), file);
        Recording recording = new Recording(root.getAttribute("Name"), new LinkedHashMap<>(), new HashMap<>());
        Map.of("Exports", Direction.IMPORT, "Imports", Direction.EXPORT, "Tables", Direction.TABLES)
                .forEach((section, direction) -> Xml.children(
                                Xml.children(root, section).getFirst())
                        .forEach(each ->
                                recording.with(each.getTagName(), direction, type(each), value(type(each), each))));
        return recording;
    }

    /** For a call that nobody has recorded. */
    static Recording madeUp(String module) {
        return new Recording(module, new LinkedHashMap<>(), new HashMap<>());
    }

    Recording with(String name, Direction direction, AbapType type, Object value) {
        parameters.put(name, new Parameter(name, direction, type, true, "", ""));
        values.put(name, value);
        return this;
    }

    Recording exporting(String name, AbapType type, Object value) {
        return with(name, Direction.EXPORT, type, value);
    }

    AbapType typeOf(String name) {
        return parameters.get(name).type();
    }

    Structure all() {
        return Structure.of(values);
    }

    FunctionDescription function() {
        return new FunctionDescription(module, List.copyOf(parameters.values()), List.of());
    }

    private static AbapType type(Element declared) {
        return switch (declared.getAttribute("Type")) {
            case "INT" -> ScalarType.INT4;
            case "INT1" -> ScalarType.INT1;
            case "INT2" -> ScalarType.INT2;
            case "FLOAT" -> ScalarType.FLOAT;
            case "XSTRING" -> ScalarType.XSTRING;
            case "STRUCTURE" -> row(declared);
            case "ITAB", "" -> TableType.of(row(declared));
            default -> ScalarType.STRING;
        };
    }

    private static StructureType row(Element declared) {
        List<Element> fields = Xml.children(declared, "Structure").stream()
                .flatMap(layout -> Xml.children(layout).stream())
                .toList();
        StructureType.Builder builder = StructureType.builder(declared.getTagName());
        fields.forEach(field -> builder.field(field.getTagName(), type(field)));
        StructureType packed = builder.build();
        boolean isTablesParameter = declared.getParentNode().getNodeName().equals("Tables");
        return isTablesParameter && packed.isFlat()
                ? StructureType.of(
                        packed.name(),
                        fields.stream()
                                .map(field -> new Field(
                                        field.getTagName(),
                                        type(field),
                                        Integer.parseInt(field.getAttribute("Offset"))))
                                .toList())
                : packed;
    }

    private static Object value(AbapType type, Element element) {
        return switch (type) {
            case TableType table ->
                Xml.children(element, "item").stream()
                        .map(item -> fields((StructureType) table.row(), item))
                        .toList();
            case StructureType structure ->
                Xml.children(element, "item").stream()
                        .map(item -> fields(structure, item))
                        .findFirst()
                        .orElse(structure.initial());
            case ScalarType scalar
            when scalar.equals(ScalarType.XSTRING) -> Base64.getMimeDecoder().decode(element.getTextContent());
            case ScalarType scalar ->
                element.getTextContent().isEmpty() ? scalar.initial() : scalar.convert("", element.getTextContent());
        };
    }

    private static Structure fields(StructureType type, Element item) {
        return type.valueOf(type.fields().stream()
                .map(field -> Xml.children(item, field.name()).stream()
                        .map(element -> value(field.type(), element))
                        .findFirst()
                        .orElse(field.type().initial()))
                .toArray());
    }
}
