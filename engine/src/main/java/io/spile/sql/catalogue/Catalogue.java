package io.spile.sql.catalogue;

import io.spile.spi.Declaration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** All that Spile adds to SQL. */
public record Catalogue(List<Feature> features) {
    public Catalogue {
        features = List.copyOf(features);
    }

    public Catalogue with(Feature more) {
        return new Catalogue(Stream.concat(features.stream(), Stream.of(more)).toList());
    }

    /** The declarations of one kind, in the order of their features. */
    public <T extends Declaration> List<T> all(Class<T> kind) {
        List<T> found = new ArrayList<>();
        for (Feature feature : features) {
            for (Declaration declaration : feature.declarations()) {
                if (kind.isInstance(declaration)) {
                    found.add(kind.cast(declaration));
                }
            }
        }
        return found;
    }

    /** Finds a declaration by its name, in any letter case. */
    public <T extends Declaration> Optional<T> find(Class<T> kind, String name) {
        return all(kind).stream()
                .filter(declaration -> declaration.name().equalsIgnoreCase(name))
                .findFirst();
    }
}
