package io.spile.connectors.odp;

import io.spile.rfc.FunctionDescription;
import io.spile.rfc.ScalarType;
import io.spile.rfc.Structure;
import io.spile.rfc.StructureType;
import io.spile.testing.Prerequisites;
import java.io.StringReader;
import java.nio.file.Files;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;

/** A call of a real system, with the interface that its client declared. Tables are in both its inputs and its reply. */
record RecordedCall(FunctionDescription function, Structure inputs, Structure reply) {
    /** The recording client took the packed counter of ET_DELTAMODES for text, and so ran it into the next two fields. */
    private static final String MISREAD_MODE = "<ENTITYCOUNTER>&#x0;.*?</item>";

    static RecordedCall of(String file) throws Exception {
        String xml = Files.readString(Prerequisites.shared("reference/recorded/odp/" + file + ".xml"))
                .replace("\uFEFF", "")
                .replaceFirst(MISREAD_MODE, "</item>");
        Element root = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(xml)))
                .getDocumentElement();
        FunctionDescription.Builder function = FunctionDescription.builder(root.getAttribute("Name"));
        Map<String, Object> inputs = new HashMap<>();
        Map<String, Object> reply = new HashMap<>();
        for (Element sent : children(child(root, "Exports"))) {
            function.optional(sent.getTagName(), type(sent));
            inputs.put(sent.getTagName(), type(sent).convert("", value(sent)));
        }
        for (Element received : children(child(root, "Imports"))) {
            function.exporting(received.getTagName(), type(received));
            reply.put(received.getTagName(), type(received).convert("", value(received)));
        }
        for (Element table : children(child(root, "Tables"))) {
            StructureType.Builder layout = StructureType.builder(table.getTagName());
            children(child(table, "Structure")).forEach(field -> layout.field(field.getTagName(), type(field)));
            StructureType row = layout.build();
            function.tables(table.getTagName(), row);
            List<Object> rows = children(table).stream()
                    .skip(1)
                    .map(item -> row.convert("", values(item)))
                    .toList();
            inputs.put(table.getTagName(), rows);
            reply.put(table.getTagName(), rows);
        }
        return new RecordedCall(function.build(), Structure.of(inputs), Structure.of(reply));
    }

    private static ScalarType type(Element declared) {
        ScalarType.Kind kind = switch (declared.getAttribute("Type")) {
            case "BCD" -> ScalarType.Kind.PACKED;
            case "INT" -> ScalarType.Kind.INT4;
            case "NUM" -> ScalarType.Kind.NUMC;
            default -> ScalarType.Kind.valueOf(declared.getAttribute("Type"));
        };
        return ScalarType.ofBytes(
                kind,
                Integer.parseInt(declared.getAttribute("Length")),
                Integer.parseInt(declared.getAttribute("Decimals")));
    }

    private static Object value(Element parameter) {
        String text = parameter.getTextContent();
        return parameter.getAttribute("Type").equals("XSTRING")
                ? Base64.getDecoder().decode(text)
                : text;
    }

    private static Map<String, String> values(Element item) {
        Map<String, String> values = new HashMap<>();
        children(item).forEach(field -> values.put(field.getTagName(), field.getTextContent()));
        return values;
    }

    private static Node child(Element parent, String name) {
        return parent.getElementsByTagName(name).item(0);
    }

    private static List<Element> children(Node parent) {
        return IntStream.range(0, parent.getChildNodes().getLength())
                .mapToObj(parent.getChildNodes()::item)
                .filter(Element.class::isInstance)
                .map(Element.class::cast)
                .toList();
    }
}
