package io.spile.sql.odata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.spile.connectors.odata.ODataResource;
import io.spile.connectors.odata.http.Access;
import io.spile.connectors.odata.http.Url;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * What SAP keeps one subscription for: an entity set, in a client, for a user.
 *
 * @param url the entity set's, without options
 * @param client empty for the system's default
 * @param principal empty where a bearer token hides the user
 * @param selection the {@code $filter} and {@code $select} that the subscription began with
 */
record Subscription(String url, String set, String client, String principal, String selection, String secret) {
    static Subscription of(ODataResource resource, String secret) {
        Access access = resource.service().system().access();
        Url url = resource.url();
        return new Subscription(
                url.location(),
                resource.set().name(),
                access.options().getOrDefault("sap-client", ""),
                access.logon().principal(),
                Stream.of("$filter", "$select")
                        .flatMap(name -> url.option(name).map(value -> name + "=" + value).stream())
                        .collect(joining("&")),
                secret);
    }

    /** It is stored, so it must come out the same in every release. */
    String id() {
        return set + "_"
                + UUID.nameUUIDFromBytes(
                                String.join("\n", url, client, principal).getBytes(UTF_8))
                        .toString()
                        .replace("-", "")
                        .substring(0, 16);
    }
}
