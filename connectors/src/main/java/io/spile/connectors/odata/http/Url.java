package io.spile.connectors.odata.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.spile.spi.scan.SourceException;
import java.io.Serializable;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An HTTP address, kept in its encoded form so that a service's own links go back to it unchanged.
 *
 * @param origin scheme, host and port, in lower case and without a default port
 * @param query empty if there is none
 */
public record Url(String origin, String path, String query) implements Serializable {
    private static final Pattern PARTS = Pattern.compile("(?is)(https?)://([^/?]+)([^?]*)(?:\\?(.*))?");
    private static final Pattern HOST = Pattern.compile("([a-z0-9.-]+|\\[[0-9a-f:.]+])(:[0-9]{1,5})?");
    private static final Pattern ILLEGAL = Pattern.compile("%(?![0-9A-Fa-f]{2})|[^%A-Za-z0-9._~!$&'()*+,;=:@/?-]+");
    private static final Pattern KEY_TEXT = Pattern.compile("(?<=[(='])'[^']*+'");

    /** Takes an address as people type it, with blanks and other characters that are not yet encoded. */
    public static Url parse(String text) {
        Matcher parts = PARTS.matcher(text.strip());
        // Neither message quotes the text, which may hold a password.
        if (!parts.matches()) {
            throw new SourceException("An OData address starts with https:// or http:// and a host");
        }
        String scheme = parts.group(1).toLowerCase(Locale.ROOT);
        String host = parts.group(2).toLowerCase(Locale.ROOT);
        if (!HOST.matcher(host).matches()) {
            throw new SourceException("The host of this address is not valid. A user and password belong in a secret");
        }
        String origin = scheme + "://" + host.replaceFirst(scheme.equals("https") ? ":443$" : ":80$", "");
        String path = legal(withSlashesOfKeysEncoded(parts.group(3))).replaceAll("(?i)%2e", ".");
        return new Url(
                origin,
                URI.create(origin + (path.isEmpty() ? "/" : path)).normalize().getRawPath(),
                Arrays.stream(Objects.requireNonNullElse(parts.group(4), "").split("&", -1))
                        .map(Url::legalOption)
                        .collect(joining("&")));
    }

    /** Encodes text so that it stays one value in a path or a query. */
    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8)
                .replace("+", "%20")
                .replace("%27", "'")
                .replace("%2C", ",")
                .replace("%28", "(")
                .replace("%29", ")");
    }

    /** A plus stays a plus, as OData has it. */
    public static String decode(String encoded) {
        return URLDecoder.decode(encoded.replace("+", "%2B"), UTF_8);
    }

    /** Where a link leads that was found at this address. */
    public Url resolve(String link) {
        if (PARTS.matcher(link).matches()) {
            return parse(link);
        }
        if (link.startsWith("//")) {
            return parse(origin.substring(0, origin.indexOf('/')) + link);
        }
        String base =
                link.startsWith("/") ? "" : link.startsWith("?") ? path : path.substring(0, path.lastIndexOf('/') + 1);
        return parse(origin + base + link);
    }

    /** Whether this address is the scope itself or lies below it. {@code /sap/ab} is not below {@code /sap/a}. */
    public boolean isWithin(Url scope) {
        return origin.equals(scope.origin) && folder().startsWith(scope.folder());
    }

    /** The address one step below this one, with the same query. */
    public Url child(String encodedSegment) {
        return withPath(folder() + encodedSegment);
    }

    public Url withPath(String encodedPath) {
        return new Url(origin, encodedPath, query);
    }

    public Optional<String> option(String name) {
        return encodedOption(name).map(Url::decode);
    }

    public Optional<String> encodedOption(String name) {
        return options()
                .filter(option -> nameOf(option).equals(name))
                .map(option -> option.contains("=") ? option.substring(option.indexOf('=') + 1) : "")
                .findFirst();
    }

    public Url with(String name, String value) {
        return withEncoded(name, encode(value));
    }

    public Url withEncoded(String name, String value) {
        String others = without(name).query;
        return new Url(origin, path, (others.isEmpty() ? "" : others + "&") + name + "=" + value);
    }

    public Url without(String... names) {
        return keeping(options().filter(option -> !List.of(names).contains(nameOf(option))));
    }

    /** With only the options that are not OData's own, such as {@code sap-client}. */
    public Url withoutSystemOptions() {
        return keeping(options().filter(option -> !nameOf(option).matches("[$!].*")));
    }

    /** For logs: only OData's own options, decoded. */
    String systemOptions() {
        return decode(keeping(options().filter(option -> nameOf(option).startsWith("$"))).query);
    }

    /** For messages: without the query, where an API key may stand. */
    public String location() {
        return origin + path;
    }

    public String text() {
        return location() + (query.isEmpty() ? "" : "?" + query);
    }

    @Override
    public String toString() {
        return location();
    }

    private String folder() {
        return path.endsWith("/") ? path : path + "/";
    }

    private Stream<String> options() {
        return Arrays.stream(query.split("&", -1)).filter(option -> !option.isEmpty());
    }

    private Url keeping(Stream<String> options) {
        return new Url(origin, path, options.collect(joining("&")));
    }

    private static String nameOf(String option) {
        return decode(option.split("=", 2)[0]);
    }

    /** Or {@code Items('A//B')} would be tidied like a path, and name another entity. */
    private static String withSlashesOfKeysEncoded(String path) {
        return KEY_TEXT.matcher(path)
                .replaceAll(key -> Matcher.quoteReplacement(key.group().replace("/", "%2F")));
    }

    /** Servers read a plus as a blank. Beside a real blank it cannot stand for one, as in {@code Phone eq '+49'}. */
    private static String legalOption(String option) {
        return legal(option.contains(" ") ? option.replace("+", "%2B") : option);
    }

    private static String legal(String text) {
        return ILLEGAL.matcher(text).replaceAll(found -> encode(found.group()));
    }
}
