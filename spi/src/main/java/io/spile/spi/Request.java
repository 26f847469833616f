package io.spile.spi;

import java.util.List;
import java.util.Optional;

/** The arguments of one read, and the secrets that it may use. */
public interface Request extends Context {
    /** An argument that must be there. Its absence is an error that names the parameter. */
    <T> T get(Parameter<T> parameter);

    <T> Optional<T> find(Parameter<T> parameter);

    /** The secret that the user has named, or else the only one of its type. Anything else fails. */
    default Secret secret(SecretType type) {
        return type.choose(secretName(), secrets(List.of(type)));
    }

    /** For a connector that chooses among secrets itself: all of some types. */
    List<Secret> secrets(List<SecretType> types);

    /** The secret that the user has named. */
    Optional<String> secretName();
}
