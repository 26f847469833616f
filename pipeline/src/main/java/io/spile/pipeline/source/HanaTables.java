package io.spile.pipeline.source;

import io.spile.pipeline.config.Tree;
import io.spile.pipeline.resource.FieldFormat;
import io.spile.pipeline.resource.Origin;
import io.spile.pipeline.resource.Scanned;
import io.spile.pipeline.resource.Selection;
import io.spile.sources.hana.HanaSource;
import io.spile.sources.hana.HanaSystem;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code type = "hana"}: tables, views and queries of HANA. */
final class HanaTables {
    static final List<String> KEYS = List.of(
            "table_names", "schema", "query", "name", "columns", "cursor_columns", "primary_keys", "write_disposition");
    private static final Pattern QUALIFIED = Pattern.compile("(\"[^\"]+\"|[^\".]+)\\.(.+)");

    private HanaTables() {}

    static List<Declared> declare(Sources sources, Tree source) {
        return source.get("query").isPresent() ? List.of(query(sources, source)) : tables(sources, source);
    }

    private static List<Declared> tables(Sources sources, Tree source) {
        refuse(source.get("name"), "only a query has a name");
        Items tables = new Items(source, "table_names");
        List<Declared> resources = new ArrayList<>();
        for (Tree item : tables.all()) {
            Matcher parts = QUALIFIED.matcher(item.name());
            boolean hasSchema = source.get("schema").isPresent();
            if (!hasSchema && !parts.matches()) {
                throw item.mistake("write it as SCHEMA.TABLE, or give the key schema");
            }
            String schema = hasSchema ? source.get("schema").name() : parts.group(1);
            String name = hasSchema ? item.name() : parts.group(2);
            Selection selection = tables.selection(item, Tree.ABSENT, false);
            HanaSystem system = sources.credentials().hana();
            resources.add(new Declared(name.replace("\"", "").toLowerCase(Locale.ROOT), () -> {
                HanaSource table =
                        HanaSource.table(system, schema, name, sources.values().exactText());
                return scanned(system, (schema + "." + name).toUpperCase(Locale.ROOT), table, selection);
            }));
        }
        return resources;
    }

    private static Declared query(Sources sources, Tree source) {
        refuse(source.get("table_names"), "a source has either tables or a query");
        refuse(source.get("schema"), "a query names its own schemas");
        String sql = source.get("query").name();
        Tree name = source.get("name");
        Selection selection = new Items(source, "name").selection(name, Tree.ABSENT, true);
        HanaSystem system = sources.credentials().hana();
        return new Declared(
                name.name().toLowerCase(Locale.ROOT),
                () -> new Unprobed(scanned(
                        system,
                        sql,
                        HanaSource.query(system, sql, sources.values().exactText()),
                        selection)));
    }

    private static Scanned scanned(HanaSystem system, String object, HanaSource source, Selection selection) {
        return new Scanned(
                new Origin(system.identity(), system.toString()).at(object),
                source,
                new Scanned.Facts(
                        source.key(),
                        false,
                        source.typedColumns(),
                        FieldFormat.ofHana(source.columns(), source.types())),
                selection);
    }

    private static void refuse(Tree argument, String reason) {
        if (argument.isPresent()) {
            throw argument.mistake(reason);
        }
    }
}
