package io.spile.pipeline.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import io.spile.sources.scan.SourceException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A value in a file or a request, which may be absent. JSON's null is absent too. Each method throws a {@link Mistake}
 * if the value is not what it asks for, and quotes no value, since that may be a password.
 *
 * @param place as in {@code source[2].cursor_columns}; empty for the root
 */
public record Tree(JsonNode node, String place) {
    public static final Tree ABSENT = new Tree(MissingNode.getInstance(), "");
    private static final String UNKNOWN_TOKEN =
            "look for text without quotes, a backslash within double quotes, a code fence or a non-breaking space";
    private static final int MAX_FILE_BYTES = 4 << 20;

    public static Tree ofToml(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
            if (bytes.length > MAX_FILE_BYTES) {
                throw new Mistake(file + " is larger than 4 MiB, and so is no file of settings");
            }
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return new Tree(new TomlMapper().readTree(text.replaceFirst("^\uFEFF", "")), "");
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw new Mistake(file + " is not valid TOML" + (at == null ? "" : " near line " + at.getLineNr()) + ": "
                    + e.getOriginalMessage().replace("Unknown token", UNKNOWN_TOKEN));
        } catch (CharacterCodingException e) {
            throw new Mistake(file + " is not in UTF-8, as TOML must be. Save it in that encoding");
        } catch (NoSuchFileException e) {
            throw new Mistake("There is no file " + file);
        } catch (IOException e) {
            throw new Mistake("Cannot read " + file + ": " + e);
        }
    }

    public boolean isPresent() {
        return !node.isMissingNode() && !node.isNull();
    }

    public Optional<Tree> optional() {
        return isPresent() ? Optional.of(this) : Optional.empty();
    }

    public Tree get(String key) {
        return new Tree(table().path(key), place.isEmpty() ? key : place + "." + key);
    }

    /** The keys that have a value, in their order. */
    public Map<String, Tree> entries() {
        Map<String, Tree> entries = new LinkedHashMap<>();
        table().fieldNames().forEachRemaining(key -> get(key).optional().ifPresent(value -> entries.put(key, value)));
        return entries;
    }

    /** Refuses any other key. */
    public Tree only(Collection<String> keys) {
        for (String key : entries().keySet()) {
            if (!keys.contains(key)) {
                throw mistake("there is no key '" + key + "'" + Nearest.hint(key, keys));
            }
        }
        return this;
    }

    /** A value by itself counts as a list of one. */
    public List<Tree> elements() {
        if (!node.isArray()) {
            return optional().stream().toList();
        }
        return IntStream.range(0, node.size())
                .mapToObj(i -> new Tree(node.get(i), place + "[" + (i + 1) + "]"))
                .toList();
    }

    /** At least one. */
    public List<Tree> someElements() {
        if (elements().isEmpty()) {
            throw expected("a list that is not empty");
        }
        return elements();
    }

    /** A whole number counts as text, as in {@code client = 100}. */
    public String text() {
        if (!node.isTextual() && !node.isIntegralNumber()) {
            throw expected("text in quotes");
        }
        return node.asText();
    }

    public String text(String otherwise) {
        return isPresent() ? text() : otherwise;
    }

    /** Text that is not blank, without the blanks around it. */
    public String name() {
        if (text().isBlank()) {
            throw mistake("must not be empty");
        }
        return text().strip();
    }

    public List<String> names() {
        return elements().stream().map(Tree::name).toList();
    }

    /** One of some lower-case words, in any letter case. */
    public String choice(Collection<String> words) {
        String word = name().toLowerCase(Locale.ROOT);
        if (!words.contains(word)) {
            // A URL in the place of a type may hold a password.
            String shown = word.replaceFirst("(?s)://.*", "://...");
            throw mistake("'" + shown + "' is none of " + String.join(", ", words) + Nearest.hint(word, words));
        }
        return word;
    }

    public Optional<Long> number(long least, long most) {
        if (isPresent()
                && !(node.isIntegralNumber()
                        && node.canConvertToLong()
                        && node.asLong() >= least
                        && node.asLong() <= most)) {
            throw expected("a whole number from " + least + " to " + most);
        }
        return optional().map(_ -> node.asLong());
    }

    /** False if absent. */
    public boolean flag() {
        if (isPresent() && !node.isBoolean()) {
            throw expected("true or false, without quotes");
        }
        return node.asBoolean();
    }

    /** As maps, lists, text, booleans, longs, decimals and bytes. */
    public Object value() {
        return switch (node.getNodeType()) {
            case OBJECT -> {
                Map<String, Object> values = new LinkedHashMap<>();
                entries().forEach((key, each) -> values.put(key, each.value()));
                yield values;
            }
            case ARRAY -> elements().stream().map(Tree::value).toList();
            case BOOLEAN -> node.asBoolean();
            case BINARY -> ((BinaryNode) node).binaryValue();
            case NUMBER ->
                node.isIntegralNumber() && node.canConvertToLong()
                        ? (Object) node.asLong()
                        : checked(node::decimalValue);
            default -> text();
        };
    }

    /** Puts this place on whatever a check by another module refuses. */
    public <T> T checked(Supplier<T> check) {
        try {
            return check.get();
        } catch (IllegalArgumentException | SourceException e) {
            throw mistake(String.valueOf(e.getMessage()));
        }
    }

    public Mistake mistake(String fault) {
        return new Mistake(place.isEmpty() ? "At the top level, " + fault : place + ": " + fault);
    }

    private JsonNode table() {
        if (isPresent() && !node.isObject()) {
            throw expected("a table of keys and values");
        }
        return node;
    }

    private Mistake expected(String kind) {
        return mistake((isPresent() ? "must be " : "is missing. It is ") + kind);
    }

    /** Without the value, which may be a password. */
    @Override
    public String toString() {
        return place;
    }
}
