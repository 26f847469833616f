package io.spile.connectors.bw.directory;

import io.spile.rfc.Call;
import io.spile.rfc.RfcConnection;
import io.spile.rfc.RfcSystem;
import io.spile.rfc.Structure;
import io.spile.spi.scan.SourceException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the nodes of a hierarchy, parents before their children and siblings in BW's order. */
public final class HierarchyReader {
    public static final String MODULE = "RSNDI_SHIE_STRUCTURE_GET3";

    /** BW's own limit: a level has two digits. */
    private static final int MAX_LEVEL = 99;

    /**
     * An id of 0 means none.
     *
     * @param text the node's text, or else its name
     * @param level 1 for a root
     * @param interval the first and the last leaf, if the node stands for a range of them; else empty
     */
    public record Node(
            int id,
            int parent,
            int child,
            int next,
            String infoObject,
            String name,
            String text,
            String from,
            String to,
            int level,
            String path,
            List<String> interval) {}

    private final Hierarchy hierarchy;
    private final Structure reply;
    private final Map<Integer, List<Structure>> children;
    private final Map<String, String> texts = new HashMap<>();
    private final Map<Integer, List<String>> intervals = new HashMap<>();
    private final List<Node> nodes = new ArrayList<>();

    private HierarchyReader(Hierarchy hierarchy, Structure reply) {
        this.hierarchy = hierarchy;
        this.reply = reply;
        this.children =
                reply.table("E_T_HIERSTRUC").stream().collect(Collectors.groupingBy(row -> row.integer("PARENTID")));
    }

    public static List<Node> read(RfcSystem system, Hierarchy hierarchy) {
        try (RfcConnection connection = system.connect()) {
            Structure reply = connection.call(Call.of(system.describe(connection, MODULE))
                    .with("I_S_HIEKEY", Map.of("HIEID", hierarchy.id(), "OBJVERS", "A"))
                    .with("I_NO_NODENM_TABLE", "X"));
            return new HierarchyReader(hierarchy, reply).nodes(BwTables.languages(system));
        } catch (IllegalArgumentException e) {
            throw new SourceException(
                    "Cannot read hierarchy %s on %s: %s".formatted(hierarchy.name(), system, e.getMessage()), e);
        }
    }

    private List<Node> nodes(List<String> languages) {
        if (reply.has("E_SUBRC") && reply.integer("E_SUBRC") != 0) {
            throw new IllegalArgumentException(
                    "BW answered with return code " + reply.integer("E_SUBRC") + " " + optionalTable("E_T_MESSAGE"));
        }
        for (String language : languages) {
            optionalTable("E_T_THIERNODE").stream()
                    .filter(row -> row.text("LANGU").equals(language))
                    .forEach(row -> Stream.of("TXTLG", "TXTMD", "TXTSH")
                            .map(row::text)
                            .filter(text -> !text.isEmpty())
                            .forEach(text -> texts.putIfAbsent(row.text("NODENAME"), text)));
        }
        optionalTable("E_T_HIERINTVL")
                .forEach(
                        row -> intervals.put(row.integer("NODEID"), List.of(row.text("LEAFFROM"), row.text("LEAFTO"))));
        descend(0, 1, "");
        if (nodes.size() != reply.list("E_T_HIERSTRUC").size()) {
            throw new IllegalArgumentException("some of its nodes hang under no root");
        }
        return nodes;
    }

    private void descend(int parent, int level, String above) {
        for (Structure row : inOrder(Objects.requireNonNullElse(children.remove(parent), List.of()))) {
            if (level > MAX_LEVEL) {
                throw new IllegalArgumentException("it has more than " + MAX_LEVEL + " levels");
            }
            int id = row.integer("NODEID");
            String name = row.text("NODENAME");
            if (row.flag("INTERVL") && !intervals.containsKey(id)) {
                throw new IllegalArgumentException("E_T_HIERINTVL lacks the bounds of the interval at node " + id);
            }
            boolean isTextNode = row.text("IOBJNM").equals("0HIER_NODE");
            nodes.add(new Node(
                    id,
                    parent,
                    row.integer("CHILDID"),
                    row.integer("NEXTID"),
                    row.text("IOBJNM"),
                    name,
                    isTextNode ? texts.getOrDefault(name, name) : name,
                    date(row.text("DATEFROM"), hierarchy.from()),
                    date(row.text("DATETO"), hierarchy.to()),
                    level,
                    above + "/" + name,
                    intervals.getOrDefault(id, List.of())));
            descend(id, level + 1, above + "/" + name);
        }
    }

    /** Siblings are a chain over {@code NEXTID}. Any that it misses follow by their ids. */
    private static List<Structure> inOrder(List<Structure> siblings) {
        Map<Integer, Structure> left = new TreeMap<>();
        siblings.forEach(row -> left.put(row.integer("NODEID"), row));
        Set<Integer> heads = new TreeSet<>(left.keySet());
        siblings.forEach(row -> heads.remove(row.integer("NEXTID")));
        List<Structure> ordered = new ArrayList<>();
        for (int head : heads) {
            for (Structure row = left.remove(head); row != null; row = left.remove(row.integer("NEXTID"))) {
                ordered.add(row);
            }
        }
        ordered.addAll(left.values());
        return ordered;
    }

    private List<Structure> optionalTable(String name) {
        return reply.has(name) ? reply.table(name) : List.of();
    }

    private static String date(String own, String ofHierarchy) {
        return own.matches("[0 ]*") ? ofHierarchy : own;
    }
}
