package io.spile.connectors.bw.directory;

import io.spile.connectors.bw.query.Names;
import io.spile.rfc.RfcSystem;
import io.spile.spi.scan.SourceException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One version and time slice of a hierarchy. Dates are {@code YYYYMMDD}.
 *
 * @param version empty where the InfoObject's hierarchies have none
 */
public record Hierarchy(String id, String name, String infoObject, String version, String from, String to) {
    private static final List<String> FIELDS = List.of("HIEID", "HIENM", "IOBJNM", "VERSION", "DATEFROM", "DATETO");

    /**
     * @param version empty for the one without a version, or else the only one
     * @param day one on which it is valid; empty for the slice that is valid longest
     * @param infoObject needed only if several have a hierarchy of this name
     */
    public static Hierarchy find(RfcSystem system, String typed, String version, String day, String infoObject) {
        String name = Names.technical(typed);
        List<Hierarchy> named = named(system, name);
        List<Hierarchy> valid = named.stream()
                .filter(each -> infoObject.isEmpty() || each.infoObject.equals(Names.technical(infoObject)))
                .filter(each -> day.isEmpty() || (each.from.compareTo(day) <= 0 && day.compareTo(each.to) <= 0))
                .toList();
        List<Hierarchy> found = ofVersion(valid, Names.technical(version));
        if (found.stream()
                        .map(each -> List.of(each.infoObject, each.version))
                        .distinct()
                        .count()
                == 1) {
            return Collections.max(found, Comparator.comparing(Hierarchy::to));
        }
        if (named.isEmpty()) {
            throw new SourceException("There is no active hierarchy %s on %s. sap_bics_show_hierarchies() lists them"
                    .formatted(name, system));
        }
        throw new SourceException("Choose one hierarchy %s on %s with info_object, version and date_to. There are: %s"
                .formatted(name, system, named.stream().map(Hierarchy::describe).collect(Collectors.joining("; "))));
    }

    private static List<Hierarchy> named(RfcSystem system, String name) {
        try (BwTables tables = new BwTables(system)) {
            return tables.rows("RSHIEDIR", FIELDS, new BwTables.OneOf("HIENM", name)).stream()
                    .map(row -> new Hierarchy(row.get(0), row.get(1), row.get(2), row.get(3), row.get(4), row.get(5)))
                    .toList();
        }
    }

    /** Scripts pass {@code A}, which is the version of the object and not of the hierarchy, to mean none. */
    private static List<Hierarchy> ofVersion(List<Hierarchy> all, String version) {
        List<Hierarchy> exact =
                all.stream().filter(each -> each.version.equals(version)).toList();
        if (!exact.isEmpty()) {
            return exact;
        }
        return version.equals("A") ? ofVersion(all, "") : version.isEmpty() ? all : List.of();
    }

    private String describe() {
        return "of %s, version '%s', from %s to %s".formatted(infoObject, version, from, to);
    }
}
