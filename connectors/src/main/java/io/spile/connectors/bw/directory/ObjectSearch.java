package io.spile.connectors.bw.directory;

import io.spile.rfc.Call;
import io.spile.rfc.RfcConnection;
import io.spile.rfc.RfcSystem;
import io.spile.rfc.Structure;
import java.util.List;
import java.util.Map;

/** The search of BW's own open dialog. */
public final class ObjectSearch {
    public static final String MODULE = "RSOBJS_GET_NODES";

    public enum Kind {
        INFOPROVIDER("IPRO"),
        QUERY("QU"),
        CUBE("CUBE"),
        INFOAREA("AREA");

        private final String code;

        Kind(String code) {
            this.code = code;
        }
    }

    /**
     * @param type BW's code
     * @param provider that of a query
     * @param lastChanged as BW writes it
     */
    public record Found(
            String name,
            String text,
            String type,
            String provider,
            boolean folder,
            String lastChanged,
            String changedBy) {}

    private ObjectSearch() {}

    /** @param pattern with {@code *} for any run of characters */
    public static List<Found> find(RfcSystem system, Kind kind, String pattern, boolean inNames, boolean inTexts) {
        try (RfcConnection connection = system.connect()) {
            Call call = Call.of(system.describe(connection, MODULE))
                    .with("I_S_PARAMS", Map.of("OBJ_TYPE", kind.code, "OBJ_VIEW", "SE", "DISP_MODE", "O"))
                    .with(
                            "I_S_SEARCH_PARAMS",
                            Map.of(
                                    "SEARCH_STRING", pattern,
                                    "SEARCH_IN_KEY", inNames ? "X" : "",
                                    "SEARCH_IN_TEXT", inTexts ? "X" : ""))
                    .only("E_T_NODES");
            return connection.call(call).table("E_T_NODES").stream()
                    .map(ObjectSearch::found)
                    .toList();
        }
    }

    private static Found found(Structure node) {
        return new Found(
                node.text("OBJ_TECHNAME"),
                node.text("OBJ_TEXT"),
                optional(node, "SUBOBJECT_TYPE").isEmpty() ? node.text("OBJ_TYPE") : optional(node, "SUBOBJECT_TYPE"),
                node.text("ATTRIB_KEY"),
                optional(node, "ISFOLDER").equals("X"),
                optional(node, "LAST_CHANGED"),
                optional(node, "LAST_CHANGED_BY"));
    }

    private static String optional(Structure node, String field) {
        return node.has(field) ? node.get(field).toString() : "";
    }
}
