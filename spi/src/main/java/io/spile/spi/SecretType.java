package io.spile.spi;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A kind of logon: what {@code CREATE SECRET (TYPE name, …)} takes, and other fronts take as credentials.
 *
 * @param check throws to refuse a new secret, with a message that quotes no credential
 * @param portable gives a secret that works on another machine too, since it refers to no file of this one
 */
public record SecretType(
        String name,
        String description,
        String example,
        List<Field> fields,
        Consumer<Secret> check,
        UnaryOperator<Secret> portable)
        implements Declaration {
    public SecretType {
        fields = List.copyOf(fields);
    }

    public SecretType(String name, String description, String example, List<Field> fields, Consumer<Secret> check) {
        this(name, description, example, fields, check, UnaryOperator.identity());
    }

    /**
     * @param name in lower case
     * @param isCredential whether the value must never be shown
     * @param holdsCredential whether a given value is known to be one, or to have one in it
     */
    public record Field(
            String name,
            String description,
            boolean isCredential,
            List<String> aliases,
            Predicate<String> holdsCredential) {
        public Field {
            aliases = List.copyOf(aliases);
        }

        public Field(String name, String description, boolean isCredential) {
            this(name, description, isCredential, List.of(), value -> isCredential);
        }

        /** Its name, and then its aliases. */
        public List<String> names() {
            return Stream.concat(Stream.of(name), aliases.stream()).toList();
        }
    }

    /** @param name in lower case */
    public Optional<Field> field(String name) {
        return fields.stream().filter(field -> field.names().contains(name)).findFirst();
    }

    /**
     * The secret of a name, or with no name the only one. It never guesses: they are other systems.
     *
     * @param secrets all of this type
     */
    public Secret choose(Optional<String> wanted, List<Secret> secrets) {
        List<Secret> candidates = secrets.stream()
                .filter(secret -> wanted.map(secret.name()::equalsIgnoreCase).orElse(true))
                .toList();
        if (candidates.size() == 1) {
            return candidates.getFirst();
        }
        String fault = (candidates.isEmpty() ? "There is no " : "There is more than one ") + name + " secret"
                + wanted.map(given -> " '" + given + "'").orElse("");
        throw new IllegalArgumentException(fault + ". "
                + (secrets.isEmpty()
                        ? "Create one, for instance: " + example
                        : secrets.stream()
                                .map(secret -> "'" + secret.name() + "'")
                                .collect(joining(", ", "Name the one that you mean with the parameter secret: ", ""))));
    }
}
