package io.spile.server.catalog;

import io.spile.server.type.BaseType;
import io.spile.server.type.PgType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The layouts of {@code pg_catalog} and {@code information_schema}. */
final class SystemTables {
    static final String CATALOG = "pg_catalog";
    static final String INFORMATION = "information_schema";

    /** Each with PostgreSQL's OID for it, or 0 where that varies. */
    static final Map<Relation, Long> ALL = read();

    private SystemTables() {}

    private static Map<Relation, Long> read() {
        Map<Relation, Long> tables = new LinkedHashMap<>();
        for (String entry : DataFile.entries(SystemTables.class, "system-tables.txt")) {
            List<String> words = List.of(entry.split(" "));
            String[] name = words.getFirst().split("\\.", 2);
            long oid = Long.parseLong(words.get(1));
            List<Attribute> attributes =
                    words.stream().skip(2).map(SystemTables::attribute).toList();
            tables.put(
                    new Relation(
                            name[0], name[1], oid == 0, false, Set.of(), "", attributes, List.of(), Optional.empty()),
                    oid);
        }
        return tables;
    }

    private static Attribute attribute(String nameAndType) {
        String[] parts = nameAndType.split(":", 2);
        PgType type = PgType.named(parts[1]).orElseThrow();
        // A source has no column of these two types.
        String stored =
                type.is(BaseType.FLOAT4) ? "DOUBLE" : type.is(BaseType.TIMESTAMPTZ) ? "TIMESTAMP" : type.inDuckDb();
        return new Attribute(parts[0], type, stored, false, Optional.empty());
    }
}
