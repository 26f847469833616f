package io.spile.connectors.odata.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * A small XML or JSON document as a tree. Names are without their namespace, but attributes of SAP's start with {@code
 * sap:}.
 */
public record Element(String name, Map<String, String> attributes, String text, List<Element> children) {
    private static final int MAX_DEPTH = 100;
    /** SuccessFactors has the same attributes in a namespace of its own. */
    private static final Set<String> SAP =
            Set.of("http://www.sap.com/Protocols/SAPData", "http://www.successfactors.com/edm/sap");

    /** A reader at the root element, which resolves no entity and fetches nothing. */
    public static XMLStreamReader reader(InputStream xml) throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // Or the JDK counts every &amp; of a long feed against its limit for entities.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        XMLStreamReader reader = factory.createXMLStreamReader(xml);
        reader.nextTag();
        return reader;
    }

    public static Element ofXml(InputStream xml) throws IOException {
        try {
            return read(reader(xml));
        } catch (XMLStreamException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Reads from the start of an element to its end. */
    public static Element read(XMLStreamReader xml) throws XMLStreamException {
        return read(xml, 0);
    }

    /** The items of an array become children with the array's name. */
    public static Element ofJson(InputStream json) throws IOException {
        try (JsonParser parser = new JsonFactory().createParser(json)) {
            parser.nextToken();
            return read("", parser);
        }
    }

    /** Empty if the attribute is absent. */
    public String attribute(String attribute) {
        return attributes.getOrDefault(attribute, "");
    }

    public Stream<Element> children(String childName) {
        return children.stream().filter(child -> child.name.equals(childName));
    }

    public Optional<Element> child(String childName) {
        return children(childName).findFirst();
    }

    public Stream<Element> descendants(String wanted) {
        return children.stream()
                .flatMap(child -> child.name.equals(wanted) ? Stream.of(child) : child.descendants(wanted));
    }

    private static Element read(XMLStreamReader xml, int depth) throws XMLStreamException {
        if (depth > MAX_DEPTH) {
            throw new XMLStreamException("it is nested deeper than " + MAX_DEPTH);
        }
        String name = xml.getLocalName();
        Map<String, String> attributes = new HashMap<>();
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            String prefix = SAP.contains(String.valueOf(xml.getAttributeNamespace(i))) ? "sap:" : "";
            attributes.put(prefix + xml.getAttributeLocalName(i), xml.getAttributeValue(i));
        }
        StringBuilder text = new StringBuilder();
        List<Element> children = new ArrayList<>();
        while (xml.next() != XMLStreamConstants.END_ELEMENT) {
            if (xml.isStartElement()) {
                children.add(read(xml, depth + 1));
            } else if (xml.isCharacters()) {
                text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
            }
        }
        return new Element(
                name, Map.copyOf(attributes), children.isEmpty() ? text.toString() : "", List.copyOf(children));
    }

    private static Element read(String name, JsonParser json) throws IOException {
        if (json.currentToken() == null || json.currentToken().isScalarValue()) {
            return new Element(name, Map.of(), json.getValueAsString(""), List.of());
        }
        List<Element> children = new ArrayList<>();
        while (!json.nextValue().isStructEnd()) {
            children.add(read(Objects.requireNonNullElse(json.currentName(), name), json));
        }
        return new Element(name, Map.of(), "", children);
    }
}
