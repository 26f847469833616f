package io.spile.spi.scan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** HANA and OData allow names that differ only in case, and engines do not. */
public final class UniqueNames {
    private UniqueNames() {}

    /** The names in their order. One that has come before gets a number, but never so as to take another's name. */
    public static List<String> of(List<String> names) {
        Set<String> taken =
                new HashSet<>(names.stream().map(UniqueNames::folded).toList());
        Set<String> seen = new HashSet<>();
        List<String> unique = new ArrayList<>();
        for (String name : names) {
            String candidate = name;
            if (!seen.add(folded(name))) {
                for (int number = 1; !taken.add(folded(candidate)); number++) {
                    candidate = name + "_" + number;
                }
            }
            unique.add(candidate);
        }
        return List.copyOf(unique);
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
