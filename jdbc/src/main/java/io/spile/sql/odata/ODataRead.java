package io.spile.sql.odata;

import io.spile.sources.odata.ODataOptions;
import io.spile.sources.odata.ODataSource;
import io.spile.sources.odata.Resource;
import io.spile.sources.odata.SapCatalog;
import io.spile.sources.odata.Typing;
import io.spile.sources.scan.Source;
import io.spile.sql.catalogue.Call;
import io.spile.sql.catalogue.Declaration;
import io.spile.sql.catalogue.Parameter;
import io.spile.sql.catalogue.Results;
import io.spile.sql.catalogue.SqlFunction;
import io.spile.sql.catalogue.SqlType;
import io.spile.sql.table.ReadSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions that read OData, and that find what there is to read. */
public final class ODataRead {
    static final String EXAMPLE_SERVICE = "/sap/opu/odata/sap/ZFLIGHT_SRV";

    static final Parameter<String> URL = Parameter.required(
            "url", SqlType.VARCHAR, "The address. One that starts with / is on the host that the secret's SCOPE names");
    static final Parameter<Long> PAGE_SIZE = Parameter.named(
            "max_page_size",
            SqlType.UBIGINT,
            "The most rows in one answer; by default the service is asked for " + ODataOptions.DEFAULT_PAGE_SIZE);
    static final Parameter<Boolean> STRICT = Parameter.named(
            "strict_typing", SqlType.BOOLEAN, "With false, a value that its type cannot hold is NULL and no error");

    private static final Parameter<Long> TOP =
            Parameter.named("top", SqlType.UBIGINT, "Reads only so many rows, before WHERE");
    private static final Parameter<Long> SKIP =
            Parameter.named("skip", SqlType.UBIGINT, "Leaves out the first rows, before WHERE");
    private static final Parameter<String> EXPAND = Parameter.named(
            "expand",
            SqlType.VARCHAR,
            "Navigation properties to add as nested columns, as in 'ToItems/ToProduct,ToPartner'");
    private static final Parameter<Boolean> COUNT =
            Parameter.named("count", SqlType.BOOLEAN, "With false, the service is not asked for its count of the rows");
    private static final Parameter<Object> PARAMETERS = Parameter.named(
            "parameters", SqlType.ANY, "The parameters of a CDS view, as in {P_KeyDate: DATE '2026-01-31'}");

    static final SqlFunction READ = SqlFunction.named("odata_read", "Reads an entity set of OData v2 or v4")
            .example("SELECT * FROM odata_read('" + EXAMPLE_SERVICE + "/Flights') WHERE Carrid = 'LH'")
            .parameters(URL, TOP, SKIP, EXPAND, COUNT, PAGE_SIZE, STRICT, PARAMETERS, Parameter.SECRET)
            .table(ODataRead::source);

    private static final SqlFunction SHOW = SqlFunction.named(
                    "odata_sap_show", "Lists the OData services of an SAP system")
            .example("SELECT * FROM odata_sap_show('/')")
            .parameters(URL, Parameter.SECRET)
            .rows(Results.texts("service_id", "description", "version", "service_url"), ODataRead::services);

    private ODataRead() {}

    static List<Declaration> functions() {
        return List.of(READ, SHOW);
    }

    static Typing typing(Call call, boolean isStrict) {
        return new Typing(call.setting(ReadSettings.EXACT_TEXT), isStrict);
    }

    private static Source source(Call call) {
        ODataOptions options = new ODataOptions(
                call.find(TOP),
                call.find(SKIP),
                call.find(EXPAND),
                call.find(PAGE_SIZE),
                call.find(COUNT).orElse(true),
                typing(call, call.find(STRICT).orElse(true)));
        Resource resource = Address.of(call, call.get(URL)).resource();
        return new ODataSource(
                call.find(PARAMETERS)
                        .map(ODataRead::struct)
                        .map(resource::withParameters)
                        .orElse(resource),
                options);
    }

    private static Map<String, Object> struct(Object parameters) {
        if (!(parameters instanceof Map<?, ?> struct)) {
            throw new IllegalArgumentException("parameters takes a struct, as in {P_KeyDate: DATE '2026-01-31'}");
        }
        Map<String, Object> values = new HashMap<>();
        struct.forEach((name, value) -> {
            if (value != null) {
                values.put(String.valueOf(name), value);
            }
        });
        return values;
    }

    private static List<List<@Nullable Object>> services(Call call) {
        Address address = Address.of(call, call.get(URL));
        return Results.rows(
                new SapCatalog(address.system(), address.url()).all(),
                entry -> Results.row(
                        entry.id(),
                        entry.description(),
                        entry.version().name(),
                        entry.url().text()));
    }
}
