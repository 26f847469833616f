package io.spile.spark.origin;

import io.spile.sources.odata.ODataOptions;
import io.spile.sources.odata.ODataSource;
import io.spile.sources.odata.Resource;
import io.spile.sources.odata.Typing;
import io.spile.sources.odata.http.Access;
import io.spile.sources.odata.http.HttpSystem;
import io.spile.sources.odata.http.Url;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An OData address, which one task reads. */
record ODataTarget(
        Url url,
        Map<String, String> logon,
        @Nullable String expand,
        @Nullable Long pageSize,
        Typing typing) implements Target {
    static ODataTarget from(Options options) {
        Map<String, String> logon = new HashMap<>();
        // The credentials among them all have names that Spark hides.
        Access.FIELDS.forEach(field -> options.text(field).ifPresent(value -> logon.put(field, value)));
        return new ODataTarget(
                Url.parse(options.required("url")),
                Map.copyOf(logon),
                options.text("expand").orElse(null),
                options.number("max_page_size").orElse(null),
                new Typing(options.exactText(), options.flag("strict_typing", true)));
    }

    @Override
    public String name() {
        return url.location();
    }

    @Override
    public String system() {
        return url.origin();
    }

    @Override
    public Opened open(int connections) {
        ODataOptions options = new ODataOptions(
                Optional.empty(),
                Optional.empty(),
                Optional.ofNullable(expand),
                Optional.ofNullable(pageSize),
                true,
                typing);
        HttpSystem system = new HttpSystem(Access.of(url, logon));
        try {
            return new Opened(new ODataSource(Resource.open(system, url), options), system::close);
        } catch (RuntimeException e) {
            system.close();
            throw e;
        }
    }

    /** Leaves the logon out. */
    @Override
    public String toString() {
        return name();
    }
}
