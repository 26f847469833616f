package io.spile.pipeline.system;

import io.spile.pipeline.config.DltSecrets;
import io.spile.pipeline.config.Mistake;
import io.spile.pipeline.config.Nearest;
import io.spile.pipeline.config.Tree;
import io.spile.rfc.RfcSystem;
import io.spile.sources.hana.HanaLogon;
import io.spile.sources.hana.HanaSystem;
import io.spile.sources.odata.Resource;
import io.spile.sources.odata.http.Access;
import io.spile.sources.odata.http.HttpSystem;
import io.spile.sources.odata.http.Logon;
import io.spile.sources.odata.http.Url;
import io.spile.sql.catalogue.Secret;
import io.spile.sql.catalogue.SecretType;
import io.spile.sql.hana.Hana;
import io.spile.sql.odata.HttpSecrets;
import io.spile.sql.rfc.RfcSecret;
import io.spile.sql.rfc.RfcSystems;
import io.spile.sql.table.ReadSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * How a source logs on. The first of these that is there decides: the source's {@code secret} or {@code credentials},
 * the pipeline's, dlt's variables and file, and the stored secrets. The demo system takes no notice of any.
 */
public final class Credentials {
    private static final String BASE_URL = "base_url";
    private static final String PASSWORD = "password";
    private static final List<String> ADDRESSES = List.of("ashost", "mshost", "dest", BASE_URL, "host", "url");
    private static final List<String> USERS = List.of("user", "username");
    private static final List<String> RFC = keys(List.of(RfcSecret.TYPE));
    private static final List<String> HANA = keys(List.of(Hana.SECRET));
    private static final List<String> HTTP =
            Stream.concat(keys(HttpSecrets.TYPES).stream(), Stream.of(BASE_URL)).toList();

    private final Session session;
    private final DltSecrets dlt;
    private final Tree holder;

    /** An address, and the way there. */
    public record Http(Url url, HttpSystem system, Supplier<Resource> opener) {
        /** Reads the metadata of the service, unless SAP has refused this logon before. */
        public Resource open() {
            return opener.get();
        }
    }

    /** @param holder may have the keys {@code secret} and {@code credentials} */
    public Credentials(Session session, DltSecrets dlt, Tree holder) {
        // As in dlt, one table may hold the fields of several kinds of logon.
        holder.get("credentials")
                .only(Stream.of(RFC, HTTP, HANA).flatMap(List::stream).toList());
        if (holder.get("secret").isPresent() && holder.get("credentials").isPresent()) {
            throw holder.get("secret").mistake("give either a secret or credentials");
        }
        this.session = session;
        this.dlt = session.isDemo() ? DltSecrets.NONE : dlt;
        this.holder = session.isDemo() ? Tree.ABSENT : holder;
    }

    /** The source's own, if it has any. */
    public Credentials of(Tree source) {
        boolean hasOwn =
                source.get("secret").isPresent() || source.get("credentials").isPresent();
        return hasOwn ? new Credentials(session, dlt, source) : this;
    }

    /** @param source dlt's name for it, such as {@code erpl_rfc} */
    public RfcLogon rfc(String source) {
        Map<String, String> fields = fields(erplSections(source), RFC);
        Secret secret = secret(RfcSecret.TYPE, fields);
        RfcSystem system = place(fields).checked(() -> RfcSystems.of(session.call(), secret));
        String readModule = ReadSettings.module(session.call(), secret);
        return session.shared(List.of(system, readModule), RfcLogon.class, () -> new RfcLogon(system, readModule));
    }

    public HanaSystem hana() {
        Secret secret = secret(Hana.SECRET, fields(List.of("sources.hana.credentials"), HANA));
        return session.shared(
                secret, HanaSystem.class, () -> new HanaSystem(new HanaLogon(secret.fields()), System.getenv()));
    }

    /** @param address a whole one, or one below {@code base_url} or a secret's scope */
    public Http http(String source, Tree address) {
        Map<String, String> fields = fields(erplSections(source), HTTP);
        boolean isGiven = Stream.of(BASE_URL, "username", "token", "token_url").anyMatch(fields::containsKey);
        String text = address.name();
        Url url;
        Access access;
        if (isGiven) {
            url = address.checked(() -> below(Optional.ofNullable(fields.get(BASE_URL)), text));
            access = place(fields).checked(() -> Access.of(url, fields));
        } else {
            HttpSecrets.Choice choice = address.checked(() -> HttpSecrets.choose(
                    isWhole(text) || text.startsWith("/") ? text : "/" + text,
                    secretName(),
                    session.call().secrets(HttpSecrets.TYPES)));
            url = choice.url();
            access = choice.access();
        }
        HttpSystem system = session.shared(access, HttpSystem.class, () -> new HttpSystem(access));
        // Without credentials nobody can be locked, and one service may be open where another is not.
        HttpLogon logon = access.logon() instanceof Logon.Anonymous
                ? new HttpLogon()
                : session.shared(new HttpLogon.Account(access), HttpLogon.class, HttpLogon::new);
        return new Http(url, system, () -> logon.use(() -> Resource.open(system, url)));
    }

    private static Url below(Optional<String> baseUrl, String address) {
        if (baseUrl.isEmpty()) {
            throw new IllegalArgumentException("the credentials need a base_url, the only place that they are sent to");
        }
        Url base = Url.parse(baseUrl.get());
        String folder = base.path().endsWith("/") ? base.path() : base.path() + "/";
        String path = address.startsWith(folder) ? address : folder + address.replaceFirst("^/+", "");
        Url url = Url.parse(isWhole(address) ? address : base.origin() + path);
        if (!url.origin().equals(base.origin())) {
            throw new IllegalArgumentException(url.origin() + " is not the origin of base_url, " + base.origin()
                    + ", so the credentials are not sent there");
        }
        for (String option : List.of("sap-client", "sap-language")) {
            if (url.option(option).isEmpty() && base.option(option).isPresent()) {
                url = url.with(option, base.option(option).get());
            }
        }
        return url;
    }

    private static boolean isWhole(String address) {
        return address.matches("(?is)https?://.*");
    }

    /** dlt's fields complete the given ones, such as by a password, unless they are those of another address or user. */
    private Map<String, String> fields(List<String> sections, List<String> keys) {
        if (secretName().isPresent()) {
            return Map.of();
        }
        Map<String, String> given = new HashMap<>();
        holder.get("credentials").entries().forEach((key, value) -> {
            if (keys.contains(key)) {
                given.put(key.equals("passwd") ? PASSWORD : key, value.text());
            }
        });
        Map<String, String> found = dlt.fields(sections, keys);
        boolean isElsewhere = ADDRESSES.stream().anyMatch(given::containsKey)
                && ADDRESSES.stream()
                        .anyMatch(
                                key -> found.containsKey(key) && !found.get(key).equals(given.get(key)));
        boolean isAnothers = USERS.stream()
                .anyMatch(key -> given.containsKey(key)
                        && found.containsKey(key)
                        && !found.get(key).equalsIgnoreCase(given.get(key)));
        // A logon with its password is whole, and a token from elsewhere would win over it.
        if (!isElsewhere && !isAnothers && !given.containsKey(PASSWORD)) {
            found.forEach(given::putIfAbsent);
        }
        return given;
    }

    private Secret secret(SecretType type, Map<String, String> fields) {
        if (fields.isEmpty()) {
            return stored(type);
        }
        Map<String, String> named = new HashMap<>();
        fields.forEach((key, value) -> named.put(type.field(key).orElseThrow().name(), value));
        return place(fields).checked(() -> {
            Secret secret = new Secret("credentials", type.name(), List.of(), named);
            type.check().accept(secret);
            return secret;
        });
    }

    private Secret stored(SecretType type) {
        List<Secret> all = session.call().secrets(List.of(type));
        List<String> names = all.stream().map(Secret::name).toList();
        Optional<String> name = secretName();
        if (name.isPresent()) {
            return all.stream()
                    .filter(secret -> secret.name().equalsIgnoreCase(name.get()))
                    .findFirst()
                    .orElseThrow(() -> holder.get("secret")
                            .mistake("no " + type.name() + " secret '" + name.get() + "' is stored"
                                    + Nearest.hint(name.get(), names)));
        }
        if (all.size() != 1) {
            throw new Mistake(
                    all.isEmpty()
                            ? "There are no credentials of the type " + type.name() + ". Give them as credentials, in"
                                    + " .dlt/secrets.toml or dlt's variables, or store them with CREATE PERSISTENT SECRET"
                            : "Several " + type.name() + " secrets are stored. Name one with the key secret: "
                                    + String.join(", ", names));
        }
        return all.getFirst();
    }

    private Optional<String> secretName() {
        return holder.get("secret").optional().map(Tree::name);
    }

    /** Where a user must look if these fields are wrong. */
    private Tree place(Map<String, String> fields) {
        Tree given = holder.get("credentials");
        return given.isPresent() || fields.isEmpty()
                ? given
                : new Tree(given.node(), "the credentials in .dlt/secrets.toml or dlt's variables");
    }

    private static List<String> erplSections(String source) {
        return List.of(
                "sources.erpl_dlt." + source + ".credentials",
                "sources." + source + ".credentials",
                "sources.erpl_dlt.credentials",
                "sources.credentials",
                "credentials");
    }

    private static List<String> keys(List<SecretType> types) {
        return types.stream()
                .flatMap(type -> type.fields().stream())
                .flatMap(field -> Stream.concat(Stream.of(field.name()), field.aliases().stream()))
                .distinct()
                .toList();
    }
}
