package io.spile.sql.secret;

import io.spile.spi.Secret;
import io.spile.spi.SecretType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks the options of {@code CREATE SECRET} against their type. No message quotes a value. */
public final class NewSecret {
    private NewSecret() {}

    /** @param options an option that is NULL has no values, and counts as left out */
    public static Secret of(String name, SecretType type, Map<String, List<String>> options) {
        if (name.isEmpty()) {
            throw new IllegalArgumentException("The name of a secret cannot be empty");
        }
        Map<String, String> fields = new HashMap<>();
        options.forEach((key, values) -> {
            switch (key) {
                case "type", "scope" -> {}
                case "provider" -> {
                    if (!values.stream().allMatch("config"::equalsIgnoreCase)) {
                        throw new IllegalArgumentException("The only PROVIDER of " + type.name() + " is config");
                    }
                }
                default -> put(fields, field(type, key), values);
            }
        });
        Secret secret = new Secret(name, type.name(), options.getOrDefault("scope", List.of()), fields);
        type.check().accept(secret);
        return secret;
    }

    private static String field(SecretType type, String key) {
        return type.field(key)
                .map(SecretType.Field::name)
                .orElseThrow(() -> new IllegalArgumentException("A secret of type " + type.name() + " has no field "
                        + key + "; it has "
                        + String.join(
                                ", ",
                                type.fields().stream()
                                        .map(SecretType.Field::name)
                                        .toList())));
    }

    private static void put(Map<String, String> fields, String field, List<String> values) {
        for (String value : values) {
            if (fields.put(field, value) != null) {
                throw new IllegalArgumentException("The field " + field + " is given more than one value");
            }
        }
    }
}
