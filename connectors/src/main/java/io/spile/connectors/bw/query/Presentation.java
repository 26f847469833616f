package io.spile.connectors.bw.query;

import io.spile.rfc.Structure;
import java.util.Arrays;
import java.util.Map;

/** A characteristic's row of the state. It goes back to BW as it came, but for the fields that a step has changed. */
public record Presentation(Structure row) {
    private static final String HIDDEN = "U";

    public Display display() {
        return Display.ofBits(row.integer("RESULT_SET_PRESENTATION"));
    }

    public boolean showsTotals() {
        return !row.text("RESULT_VISIBILITY").equals(HIDDEN);
    }

    public boolean showsHierarchy() {
        return row.has("HIERARCHY_STATE") && row.structure("HIERARCHY_STATE").flag("ACTIVE");
    }

    public Sort sort() {
        String direction = row.structure("RESULT_SET_SORTING").text("DIRECTION");
        return Arrays.stream(Sort.values())
                .filter(sort -> sort.direction.equals(direction))
                .findFirst()
                .orElse(Sort.NONE);
    }

    Presentation with(Display display) {
        return new Presentation(changed(row, Map.of("RESULT_SET_PRESENTATION", display.bits)));
    }

    /** The direction alone does not sort: the type must say by what. */
    Presentation with(Sort sort) {
        String type = sort == Sort.NONE ? "S" : display() == Display.TEXT ? "T" : "K";
        return within("RESULT_SET_SORTING", Map.of("TYPE", type, "DIRECTION", sort.direction));
    }

    Presentation withTotals(boolean shown) {
        return new Presentation(changed(row, Map.of("RESULT_VISIBILITY", shown ? "" : HIDDEN)));
    }

    Presentation withoutHierarchy() {
        return showsHierarchy() ? within("HIERARCHY_STATE", Map.of("ACTIVE", "")) : this;
    }

    private Presentation within(String component, Map<String, Object> fields) {
        return new Presentation(changed(row, Map.of(component, changed(row.structure(component), fields))));
    }

    private static Structure changed(Structure structure, Map<String, Object> fields) {
        Map<String, Object> all = structure.toMap();
        all.putAll(fields);
        return Structure.of(all);
    }
}
