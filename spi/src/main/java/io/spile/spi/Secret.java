package io.spile.spi;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A secret of one of Spile's types. Its name, its type and the names of its fields are in lower case.
 *
 * @param scope the URL prefixes that it is meant for, if any
 */
public record Secret(String name, String type, List<String> scope, Map<String, String> fields) implements Serializable {
    public Secret {
        scope = List.copyOf(scope);
        fields = Map.copyOf(fields);
    }

    /**
     * A logon that a front was given in place of a stored one.
     *
     * @param types of a connector, which all take the given fields as its first does
     * @param given by any name that one of the types has for them
     */
    public static Secret inline(String name, List<SecretType> types, Map<String, String> given) {
        Map<String, String> fields = new HashMap<>();
        given.forEach((key, value) -> fields.put(
                types.stream()
                        .flatMap(type -> type.field(key).stream())
                        .findFirst()
                        .orElseThrow()
                        .name(),
                value));
        return new Secret(name, types.getFirst().name(), List.of(), fields);
    }

    /** Without the fields, which hold credentials. */
    @Override
    public String toString() {
        return type + " secret '" + name + "'";
    }
}
