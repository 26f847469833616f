package io.spile.connectors.odata.model;

import io.spile.connectors.odata.http.Element;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The schemas of a metadata document, in which a name may be qualified by a namespace or by its alias. */
final class Schemas {
    private final List<Element> schemas;
    private final Map<String, String> namespaces = new HashMap<>();
    private final Map<String, Element> declarations = new LinkedHashMap<>();
    private final Map<String, List<Element>> annotations = new HashMap<>();

    Schemas(Element document) {
        schemas = document.descendants("Schema").toList();
        Stream.concat(schemas.stream(), document.descendants("Include"))
                .forEach(named -> namespaces.put(named.attribute("Alias"), named.attribute("Namespace")));
        for (Element schema : schemas) {
            for (Element child : schema.children()) {
                if (child.name().equals("Annotations")) {
                    annotations
                            .computeIfAbsent(qualified(child.attribute("Target")), target -> new ArrayList<>())
                            .addAll(child.children());
                } else {
                    declarations.putIfAbsent(schema.attribute("Namespace") + "." + child.attribute("Name"), child);
                }
            }
        }
    }

    /** With a namespace in place of an alias, and without {@code Collection(…)}. */
    String qualified(String name) {
        String plain =
                isCollection(name) ? name.substring(name.indexOf('(') + 1).replace(")", "") : name;
        int slash = plain.indexOf('/');
        int dot = plain.lastIndexOf('.', slash < 0 ? plain.length() : slash);
        String prefix = plain.substring(0, Math.max(dot, 0));
        return dot <= 0 ? plain : namespaces.getOrDefault(prefix, prefix) + plain.substring(dot);
    }

    static boolean isCollection(String type) {
        return type.startsWith("Collection(");
    }

    Optional<Element> find(String name) {
        return Optional.ofNullable(declarations.get(qualified(name)));
    }

    /** The qualified names of all declarations of some kinds. */
    List<String> names(String... kinds) {
        return declarations.entrySet().stream()
                .filter(entry -> List.of(kinds).contains(entry.getValue().name()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The declaration of a type after those of the types it inherits from. */
    List<Element> lineage(String type) {
        Deque<Element> lineage = new ArrayDeque<>();
        Optional<Element> next = find(type);
        while (next.isPresent() && !lineage.contains(next.get())) {
            lineage.addFirst(next.get());
            next = find(next.get().attribute("BaseType"));
        }
        return List.copyOf(lineage);
    }

    /** An annotation, whether it stands inside its target or names it from elsewhere. */
    Optional<Element> annotation(Element target, String path, String term) {
        return Stream.concat(target.children("Annotation"), annotations.getOrDefault(path, List.of()).stream())
                .filter(annotation -> qualified(annotation.attribute("Term")).equals(term))
                .findFirst();
    }
}
