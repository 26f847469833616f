package io.spile.demo.modules;

import io.spile.demo.dictionary.TableDefinition;
import io.spile.rfc.AbapType;
import io.spile.rfc.ScalarType;
import io.spile.rfc.StructureType;
import io.spile.rfc.TableType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers the table DATATYPESCONT of RFC_METADATA_GET: each type once, with a row for each of its own components. */
final class TypeContents {
    static final StructureType ROW = StructureType.builder("RFC_METADATA_DDIC")
            .chars("TYPENAME", 30)
            .chars("FIELDNAME", 30)
            .chars("COMPTYPE", 1)
            .chars("FIELDTYPE", 30)
            .chars("DATATYPE", 4)
            .numc("TABLENGTH", 6)
            .numc("TABLENGTH_UC", 6)
            .chars("DESCRIPTION", 60)
            .numc("DECIMALS", 6)
            .chars("INTTYPE", 1)
            .numc("OFFSET", 6)
            .numc("OFFSET_UC", 6)
            .numc("INTLEN", 6)
            .numc("INTLEN_UC", 6)
            .chars("TIMESTAMP", 14)
            .build();

    private final boolean deep;
    private final String timestamp;
    private final Set<String> known;
    private final List<Map<String, Object>> rows = new ArrayList<>();

    /** @param known the types that the caller does not want again */
    TypeContents(boolean deep, String timestamp, List<String> known) {
        this.deep = deep;
        this.timestamp = timestamp;
        this.known = new HashSet<>(known);
    }

    List<Map<String, Object>> rows() {
        return rows;
    }

    /** For a type that was not asked for by name. */
    void addUsed(AbapType type) {
        if (deep) {
            add(type);
        }
    }

    void add(AbapType type) {
        switch (type) {
            case StructureType structure -> addStructure(structure);
            // A TABLES parameter that is declared by its row has no type of its own.
            case TableType table
            when table.row() instanceof StructureType row && row.name().equals(table.name()) -> addStructure(row);
            case TableType table -> addTable(table);
            case ScalarType _ -> {}
        }
    }

    private void addStructure(StructureType structure) {
        if (!known.add(structure.name())) {
            return;
        }
        List<Map<String, Object>> narrow = info(structure.name(), false).ofStructure(structure);
        List<Map<String, Object>> wide = info(structure.name(), true).ofStructure(structure);
        for (int i = 0; i < wide.size(); i++) {
            Map<String, Object> field = wide.get(i);
            if (!String.valueOf(field.get("LFIELDNAME")).contains("-")) {
                addRow(structure, narrow.get(i), field);
            }
        }
        structure.fields().forEach(field -> addUsed(field.type()));
    }

    private void addTable(TableType table) {
        if (known.add(table.name())) {
            addRow(
                    table.row(),
                    info(table.name(), false).ofLine(table.row()),
                    info(table.name(), true).ofLine(table.row()));
            addUsed(table.row());
        }
    }

    /** @param narrow the component's DFIES row with one byte to a character, and {@code wide} with two */
    private void addRow(AbapType whole, Map<String, Object> narrow, Map<String, Object> wide) {
        Map<String, Object> row = new HashMap<>();
        for (String column : List.of("FIELDNAME", "COMPTYPE", "DATATYPE", "INTTYPE")) {
            row.put(column, wide.getOrDefault(column, ""));
        }
        for (String column : List.of("OFFSET", "INTLEN")) {
            row.put(column, narrow.getOrDefault(column, 0));
            row.put(column + "_UC", wide.getOrDefault(column, 0));
        }
        row.put("TYPENAME", wide.getOrDefault("TABNAME", ""));
        row.put("FIELDTYPE", wide.getOrDefault("ROLLNAME", ""));
        row.put("DECIMALS", wide.getOrDefault("DECIMALS", 0));
        row.put("TABLENGTH", info("", false).inMemory(whole).byteLength());
        row.put("TABLENGTH_UC", whole.byteLength());
        row.put("TIMESTAMP", timestamp);
        rows.add(row);
    }

    private static FieldInfo info(String type, boolean unicode) {
        return new FieldInfo(type, TableDefinition.ENGLISH, unicode);
    }
}
