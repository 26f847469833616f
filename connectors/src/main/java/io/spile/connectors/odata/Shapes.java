package io.spile.connectors.odata;

import io.spile.connectors.odata.decode.Shape;
import io.spile.connectors.odata.model.Metadata;
import io.spile.connectors.odata.model.Navigation;
import io.spile.connectors.odata.model.Property;
import io.spile.connectors.odata.model.Structure;
import io.spile.spi.scan.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Works out the columns of a read from the metadata. */
public record Shapes(Metadata metadata, Typing typing) {
    private static final Shape JSON_TEXT = new Shape.Scalar(ColumnType.Simple.VARCHAR);

    /** The properties that {@code $select} names, or with an empty text all of them. */
    public List<Shape.Field> fields(Structure type, String select) {
        return fields(type, Expansion.of("", select));
    }

    /** Some fields of an entity, which must bring as much of its key as {@code $select} asks for. */
    public static Shape.Fields entity(Structure type, List<Shape.Field> fields, String select) {
        return entity(type, fields, Expansion.of("", select));
    }

    private static Shape.Fields entity(Structure type, List<Shape.Field> fields, Expansion expansion) {
        return new Shape.Fields(
                fields,
                type.key().stream()
                        .distinct()
                        .filter(name -> type.property(name).isPresent())
                        .filter(name -> expansion.selected().isEmpty()
                                || expansion.selected().contains(name))
                        .toList());
    }

    public Shape of(Property property) {
        return of(property, List.of());
    }

    List<Shape.Field> fields(Structure type, Expansion expansion) {
        for (String name : expansion.selected()) {
            if (type.property(name).isEmpty() && type.navigation(name).isEmpty()) {
                throw ODataResource.missing(
                        type.name() + " has no property",
                        name,
                        type.properties().stream().map(Property::name));
            }
        }
        List<Shape.Field> fields = new ArrayList<>();
        for (Property property : type.properties()) {
            // A stream is not part of the entity: it has an address of its own.
            boolean isWanted =
                    expansion.selected().isEmpty() || expansion.selected().contains(property.name());
            if (isWanted && !property.type().equals("Edm.Stream")) {
                fields.add(new Shape.Field(property.name(), of(property)));
            }
        }
        expansion.children().forEach((name, below) -> {
            Navigation navigation = ODataResource.navigation(type, name);
            Structure target = metadata.entityType(navigation.target());
            Shape entity = entity(target, fields(target, below), below);
            fields.add(new Shape.Field(name, navigation.isCollection() ? new Shape.Many(entity) : entity));
        });
        return List.copyOf(fields);
    }

    private Shape of(Property property, List<String> enclosing) {
        Shape element = metadata.structure(property.type())
                .map(complex -> complex(complex, enclosing))
                .orElseGet(() -> typing.of(property));
        return property.isCollection() ? new Shape.Many(element) : element;
    }

    /** SQL has no type that holds itself, and no empty struct. */
    private Shape complex(Structure type, List<String> enclosing) {
        if (enclosing.contains(type.name()) || type.properties().isEmpty()) {
            return JSON_TEXT;
        }
        List<String> deeper =
                Stream.concat(enclosing.stream(), Stream.of(type.name())).toList();
        return new Shape.Fields(type.properties().stream()
                .map(property -> new Shape.Field(property.name(), of(property, deeper)))
                .toList());
    }
}
