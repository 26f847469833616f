package io.spile.sql.bw;

import static io.spile.spi.ValueType.VARCHAR;

import io.spile.connectors.bw.query.Names;
import io.spile.spi.Parameter;
import io.spile.sql.catalogue.Call;
import io.spile.sql.catalogue.SqlFunction;
import java.util.List;
import java.util.Optional;

/** The views of InfoProviders and InfoObjects. */
final class ProviderViews {
    private static final Parameter<String> PROVIDER_TYPE =
            Parameter.named("provider_type", VARCHAR, "'CUBE', 'ADSO', 'HCPR', 'ODSO' or 'ODSVIEW'");
    private static final Parameter<String> TYPE = Parameter.named("type", VARCHAR, "The same as provider_type");
    private static final Parameter<String> PROVIDER = Parameter.required("provider_name", VARCHAR, "An InfoProvider");
    private static final Parameter<String> HCPR =
            Parameter.optional("hcpr_name", VARCHAR, "A CompositeProvider; by default all");
    private static final Parameter<String> COMPOSITE =
            Parameter.named("composite_provider", VARCHAR, "The same as hcpr_name");
    private static final Parameter<String> IOBJNM = Parameter.named("iobjnm", VARCHAR, "Only this InfoObject");
    private static final Parameter<String> IOBJTP =
            Parameter.named("iobjtp", VARCHAR, "'CHA', 'KYF', 'TIM', 'UNI' or 'DPA'");
    private static final Parameter<String> TLOGO =
            Parameter.named("tlogo", VARCHAR, "The type of the object that uses another");
    private static final Parameter<String> OBJNM = Parameter.named("objnm", VARCHAR, "Its name");
    private static final Parameter<String> TLOGO_DEP =
            Parameter.named("tlogo_dep", VARCHAR, "The type of the object that is used");

    private static final String PROVIDER_COLUMNS = "provider provider_type objvers txtlg created_on changed_on";

    private ProviderViews() {}

    static List<SqlFunction> functions() {
        return List.of(
                View.named("meta_providers", "Lists InfoProviders", "provider_type = 'CUBE'", PROVIDER_TYPE, TYPE)
                        .giving(
                                PROVIDER_COLUMNS,
                                (call, bw) -> providers(bw, kinds(View.either(call, PROVIDER_TYPE, TYPE)))),
                View.named(
                                "meta_provider_fields",
                                "Lists the fields of an InfoProvider",
                                "'ZSALES'",
                                PROVIDER,
                                PROVIDER_TYPE)
                        .giving(
                                "provider field_name infoobject is_key:BOOLEAN data_type length:INTEGER decimals:INTEGER text",
                                (call, bw) ->
                                        ProviderFields.select(bw, call.get(PROVIDER), kinds(call.find(PROVIDER_TYPE)))),
                View.named("meta_hcpr", "Lists CompositeProviders", "")
                        .giving(PROVIDER_COLUMNS, (_, bw) -> providers(bw, List.of(Providers.Kind.HCPR))),
                View.named("meta_hcpr_components", "Lists the parts of CompositeProviders", "'ZSALES_CP'", HCPR)
                        .giving(
                                "hcpr_name part_name part_type part_text created_on:DATE changed_on:DATE changed_by",
                                ProviderViews::components),
                View.named(
                                "meta_hcpr_mapping",
                                "Says which field of which part feeds a CompositeProvider's",
                                "'ZSALES_CP'",
                                HCPR,
                                COMPOSITE)
                        .giving(
                                "composite_provider source_provider source_field target_field mapping_type",
                                ProviderViews::mapping),
                View.named("meta_infoobjects", "Lists InfoObjects", "iobjtp = 'KYF'", IOBJNM, IOBJTP)
                        .giving(
                                "iobjnm objvers iobjtp datatp leng decimals unitfix currfix attribfl attronly compobjnm txtlg",
                                ProviderViews::infoObjects),
                View.named("meta_objxref", "Lists which object uses which", "tlogo = 'HCPR'", TLOGO, OBJNM, TLOGO_DEP)
                        .giving("tlogo objnm tlogo_dep objnm_dep objvers relation", ProviderViews::references));
    }

    private static List<Providers.Kind> kinds(Optional<String> type) {
        return type.map(typed -> List.of(Names.choice("provider_type", Providers.Kind.class, typed)))
                .orElse(List.of(Providers.Kind.values()));
    }

    private static View.Select providers(Workspace bw, List<Providers.Kind> kinds) {
        Providers.load(bw, kinds, Optional.empty());
        return new View.Select(
                "SELECT name, type, 'A', text, NULL, " + View.day("changed") + " FROM providers ORDER BY name");
    }

    private static View.Select components(Call call, Workspace bw) {
        loadComposites(bw, call.find(HCPR));
        return new View.Select("SELECT composite, part, parts.type, text, NULL::DATE, " + View.day("changed")
                + ", changed_by FROM parts LEFT JOIN providers ON name = part ORDER BY composite, part");
    }

    private static View.Select mapping(Call call, Workspace bw) {
        loadComposites(bw, View.either(call, HCPR, COMPOSITE));
        Providers.loadMappings(bw, bw.texts("SELECT DISTINCT composite FROM parts"));
        return new View.Select("""
                SELECT composite, part, NULL, NULL, 'PART_PROVIDER' FROM parts
                UNION ALL SELECT composite, part, source_field, target_field, 'INFOOBJECT' FROM mappings
                ORDER BY 1, 2, 4 NULLS FIRST, 3
                """);
    }

    private static void loadComposites(Workspace bw, Optional<String> name) {
        Providers.loadAll(bw);
        Providers.loadParts(bw, name);
        bw.run(
                "CREATE TABLE named AS FROM providers WHERE type = 'HCPR' AND name = ?",
                Names.technical(name.orElse("")));
        bw.requireRows("named", "CompositeProvider", name, "meta_hcpr");
    }

    private static View.Select infoObjects(Call call, Workspace bw) {
        InfoObjects.load(bw, Where.ALL.and("IOBJNM", call.find(IOBJNM)).and("IOBJTP", call.find(IOBJTP)));
        return new View.Select(
                "SELECT name, 'A', kind, data_type, length, decimals, FIXUNIT, FIXCUKY, ATTRIBFL, ATRONLYFL,"
                        + " compound, text FROM infoobjects ORDER BY name");
    }

    private static View.Select references(Call call, Workspace bw) {
        bw.load(
                "RSOOBJXREF",
                "TLOGO OBJNM TLOGO_DEP OBJNM_DEP ASC_TYPE",
                Where.ALL
                        .and("TLOGO", call.find(TLOGO))
                        .and("OBJNM", call.find(OBJNM))
                        .and("TLOGO_DEP", call.find(TLOGO_DEP)));
        return new View.Select("SELECT TLOGO, OBJNM, TLOGO_DEP, OBJNM_DEP, 'A', ASC_TYPE FROM RSOOBJXREF ORDER BY ALL");
    }
}
