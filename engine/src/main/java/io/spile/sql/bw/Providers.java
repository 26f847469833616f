package io.spile.sql.bw;

import io.spile.connectors.bw.directory.BwTables;
import io.spile.connectors.bw.directory.CompositeModel;
import io.spile.rfc.trace.Trace;
import io.spile.spi.scan.SourceException;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;

/** Loads InfoProviders, each kind of which has tables of its own. */
final class Providers {
    private static final Logger LOG = Trace.logger(Providers.class);
    private static final String MODEL = "XML_UI";

    enum Kind {
        CUBE("RSDCUBE", "INFOCUBE", "TXTLG"),
        ADSO("RSOADSO", "ADSONM", "DESCRIPTION"),
        HCPR("RSOHCPR", "HCPRNM", "DESCRIPTION"),
        ODSO("RSDODSO", "ODSOBJECT", "TXTLG"),
        ODSVIEW("RSFBP", "FBPNAME", "");

        private final String table;
        private final String key;
        private final String text;

        Kind(String table, String key, String text) {
            this.table = table;
            this.key = key;
            this.text = text;
        }
    }

    private Providers() {}

    /** Makes the table {@code providers}. */
    static void load(Workspace bw, List<Kind> kinds, Optional<String> name) {
        bw.fill("providers", "name type text changed changed_by", _ -> {});
        for (Kind kind : kinds) {
            if (kinds.size() > 1 && lacks(bw.tables(), kind)) {
                continue;
            }
            Where where = Where.ALL.and(kind.key, name);
            bw.load(kind.table, kind.key + " TIMESTMP? TSTPNM?", where);
            if (kind.text.isEmpty()) {
                bw.run(
                        "INSERT INTO providers SELECT %s, ?, NULL, TIMESTMP, TSTPNM FROM %s"
                                .formatted(kind.key, kind.table),
                        kind.name());
                continue;
            }
            // The newer kinds keep the texts of their fields in the same table.
            bw.loadTexts(
                    kind.table + "T",
                    kind.key,
                    kind.text,
                    kind.text.equals("TXTLG") ? where : where.and("COLNAME", Optional.of("")));
            bw.run(
                    "INSERT INTO providers SELECT %s, ?, %s, TIMESTMP, TSTPNM FROM %s LEFT JOIN %sT USING (%s)"
                            .formatted(kind.key, kind.text, kind.table, kind.table, kind.key),
                    kind.name());
        }
    }

    static void loadAll(Workspace bw) {
        load(bw, List.of(Kind.values()), Optional.empty());
    }

    /** Makes the table {@code parts}: which providers a CompositeProvider reads. */
    static void loadParts(Workspace bw, Optional<String> composite) {
        bw.loadIfPresent(
                "RSOOBJXREF",
                "OBJNM TLOGO_DEP OBJNM_DEP",
                Where.is("TLOGO", "HCPR").and("ASC_TYPE", Optional.of("005")).and("OBJNM", composite));
        bw.run(
                "CREATE TABLE parts AS SELECT DISTINCT OBJNM AS composite, TLOGO_DEP AS type, OBJNM_DEP AS part FROM RSOOBJXREF");
        bw.run("DROP TABLE RSOOBJXREF");
    }

    /** Makes the table {@code mappings}, from the XML that alone says which field feeds which. */
    static void loadMappings(Workspace bw, List<String> composites) {
        bw.fill("mappings", "composite part source_field target_field", sink -> {
            for (List<String> row : models(bw.tables(), composites)) {
                for (CompositeModel.Mapping each : CompositeModel.mappings(row.getFirst(), row.getLast())) {
                    sink.accept(List.of(row.getFirst(), each.part(), each.sourceField(), each.targetField()));
                }
            }
        });
    }

    /**
     * An older table reader cannot return a string of bytes. The table itself has been read by now, so such a failure is
     * no missing right, and the parts are still known without their fields.
     */
    private static List<List<String>> models(BwTables tables, List<String> composites) {
        if (composites.isEmpty()) {
            return List.of();
        }
        try {
            return tables.rows("RSOHCPR", List.of("HCPRNM", MODEL), new BwTables.OneOf("HCPRNM", composites));
        } catch (SourceException e) {
            if (!tables.has("RSOHCPR", MODEL) || Thread.currentThread().isInterrupted()) {
                throw e;
            }
            LOG.warn("The fields of CompositeProviders stay unknown: {}", e.getMessage());
            return List.of();
        }
    }

    /** Every BW has the table of cubes. A release without one of the others has no such objects. */
    private static boolean lacks(BwTables tables, Kind kind) {
        return kind != Kind.CUBE
                && (!tables.exists(kind.table) || (kind == Kind.ODSVIEW && !tables.has(kind.table, kind.key)));
    }
}
