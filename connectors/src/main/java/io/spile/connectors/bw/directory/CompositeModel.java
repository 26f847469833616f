package io.spile.connectors.bw.directory;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spile.connectors.bw.query.Xml;
import io.spile.spi.scan.SourceException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.w3c.dom.Element;

/** The XML that says which field of which part feeds each field of a CompositeProvider. */
public final class CompositeModel {
    private static final int MAX_DEPTH = 100;

    public record Mapping(String part, String sourceField, String targetField) {}

    private final String subject;
    private final Map<String, Element> nodes = new LinkedHashMap<>();
    private final Map<String, Set<Mapping>> resolved = new HashMap<>();

    private CompositeModel(String subject) {
        this.subject = subject;
    }

    /** None if the document is empty, or has no nodes. */
    public static List<Mapping> mappings(String provider, String xml) {
        if (xml.isBlank()) {
            return List.of();
        }
        CompositeModel model = new CompositeModel("the model of CompositeProvider " + provider);
        Xml.children(Xml.parse(xml.getBytes(UTF_8), model.subject), "viewNode")
                .forEach(node -> model.nodes.put(node.getAttribute("name"), node));
        Set<String> tops = new LinkedHashSet<>(model.nodes.keySet());
        model.nodes.values().stream()
                .flatMap(node -> Xml.children(node, "input").stream())
                .forEach(input -> innerNode(input).ifPresent(tops::remove));
        return tops.stream().flatMap(top -> model.resolve(top, 0).stream()).toList();
    }

    /** Joins and unions are stacked, and each may rename the fields. */
    private Set<Mapping> resolve(String name, int depth) {
        Set<Mapping> known = resolved.get(name);
        if (known != null) {
            return known;
        }
        Element node = nodes.get(name);
        if (node == null || depth > MAX_DEPTH) {
            throw new SourceException("Cannot read " + subject + ": its node " + name + " is missing or feeds itself");
        }
        Set<Mapping> mappings = new LinkedHashSet<>();
        for (Element input : Xml.children(node, "input")) {
            Map<String, List<Mapping>> below = innerNode(input).stream()
                    .flatMap(inner -> resolve(inner, depth + 1).stream())
                    .collect(Collectors.groupingBy(Mapping::targetField));
            for (Element mapping : Xml.children(input, "mapping")) {
                String source = mapping.getAttribute("sourceName");
                String target = mapping.getAttribute("targetName");
                below.getOrDefault(source, List.of())
                        .forEach(each -> mappings.add(new Mapping(each.part(), each.sourceField(), target)));
                part(input)
                        .filter(part -> !source.isEmpty())
                        .ifPresent(part -> mappings.add(new Mapping(part, source, target)));
            }
        }
        resolved.put(name, mappings);
        return mappings;
    }

    /** From {@code #///U1}. */
    private static Optional<String> innerNode(Element input) {
        return text(input, "viewNode").map(path -> path.substring(path.lastIndexOf('/') + 1));
    }

    /** From {@code NAME.composite#//}. */
    private static Optional<String> part(Element input) {
        return text(input, "entity").map(path -> path.replaceFirst("\\.composite#.*", ""));
    }

    private static Optional<String> text(Element parent, String child) {
        return Xml.children(parent, child).stream()
                .findFirst()
                .map(each -> each.getTextContent().strip());
    }
}
