package io.spile.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/** Persistent secrets: a properties file for each, which only its owner can read. Other processes share the folder. */
public final class SecretFiles {
    private static final String VERSION = "1";
    private static final String SUFFIX = ".secret";
    private static final String FIELD = "field.";
    private static final String SCOPE = "scope.";

    private final Path folder;

    public SecretFiles(Path folder) {
        this.folder = folder;
    }

    /** Those in Spile's home. */
    public static SecretFiles standard() {
        return new SecretFiles(Home.secrets(Home.folder()));
    }

    /** In the order of their names. */
    public List<Secret> all() {
        return names().stream().sorted().flatMap(name -> read(name).stream()).toList();
    }

    private List<String> names() {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(SUFFIX))
                    .map(name -> URLDecoder.decode(name.substring(0, name.length() - SUFFIX.length()), UTF_8))
                    .toList();
        } catch (NoSuchFileException none) {
            return List.of();
        } catch (IOException e) {
            throw failure("list the secrets in", folder, e);
        }
    }

    public boolean has(String name) {
        return Files.exists(file(name));
    }

    public Optional<Secret> read(String name) {
        Properties stored = new Properties();
        try {
            stored.load(new StringReader(Files.readString(file(name))));
        } catch (NoSuchFileException none) {
            return Optional.empty();
        } catch (IOException e) {
            throw failure("read the secret", file(name), e);
        }
        return Optional.of(secret(name, stored));
    }

    /** The file appears whole or not at all. */
    public void write(Secret secret) {
        try {
            Files.createDirectories(folder);
            restrict(folder, "rwx------");
            Path draft = Files.createTempFile(folder, "new", ".tmp");
            try {
                restrict(draft, "rw-------");
                Files.writeString(draft, text(secret), StandardOpenOption.SYNC);
                Files.move(draft, file(secret.name()), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw failure("store the secret", file(secret.name()), e);
        }
    }

    public void delete(String name) {
        try {
            Files.deleteIfExists(file(name));
        } catch (IOException e) {
            throw failure("delete the secret", file(name), e);
        }
    }

    private Path file(String name) {
        return folder.resolve(URLEncoder.encode(name, UTF_8).replace("*", "%2A") + SUFFIX);
    }

    private static String text(Secret secret) throws IOException {
        Properties stored = new Properties();
        stored.setProperty("version", VERSION);
        stored.setProperty("type", secret.type());
        secret.fields().forEach((name, value) -> stored.setProperty(FIELD + name, value));
        for (int i = 0; i < secret.scope().size(); i++) {
            stored.setProperty(SCOPE + i, secret.scope().get(i));
        }
        StringWriter text = new StringWriter();
        stored.store(text, null);
        return text.toString();
    }

    private Secret secret(String name, Properties stored) {
        String type = stored.getProperty("type");
        if (!VERSION.equals(stored.getProperty("version")) || type == null) {
            throw new IllegalStateException(
                    "The secret " + file(name) + " is damaged, or was stored by a later release "
                            + "of Spile. Use that release, or remove it with DROP PERSISTENT SECRET " + name);
        }
        Map<String, String> fields = new HashMap<>();
        for (String key : stored.stringPropertyNames()) {
            if (key.startsWith(FIELD)) {
                fields.put(key.substring(FIELD.length()), stored.getProperty(key));
            }
        }
        List<String> scope = new ArrayList<>();
        while (stored.containsKey(SCOPE + scope.size())) {
            scope.add(stored.getProperty(SCOPE + scope.size()));
        }
        return new Secret(name, type, scope, fields);
    }

    private static void restrict(Path path, String permissions) throws IOException {
        if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
            return;
        }
        AclEntry ownerOnly = AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(Files.getOwner(path))
                .setPermissions(AclEntryPermission.values())
                .build();
        Files.getFileAttributeView(path, AclFileAttributeView.class).setAcl(List.of(ownerOnly));
    }

    private static UncheckedIOException failure(String action, Path path, IOException cause) {
        return new UncheckedIOException("Cannot " + action + " " + path + ": " + cause, cause);
    }
}
