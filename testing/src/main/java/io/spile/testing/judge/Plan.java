package io.spile.testing.judge;

import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/** What {@code EXPLAIN (ANALYZE, FORMAT XML)} says of a query on one table. */
final class Plan {
    private final Node query;
    private final List<Node> steps;

    Plan(String xml) {
        try {
            var document = DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .parse(new InputSource(new StringReader(xml)));
            query = document.getElementsByTagName("Query").item(0);
            steps = nodes(document.getElementsByTagName("Plan")).toList();
        } catch (IOException | ParserConfigurationException | SAXException e) {
            throw new IllegalArgumentException("This is no plan: " + xml, e);
        }
    }

    long rowsGiven() {
        return Math.round(number(steps.getFirst(), "Actual-Rows"));
    }

    /** A bitmap is built whole before a limit can stop anything, so it may hold more rows than are then fetched. */
    long rowsVisited() {
        return Math.max(
                visitedBy("Seq Scan", "Index Scan", "Index Only Scan", "Bitmap Heap Scan"),
                visitedBy("Bitmap Index Scan"));
    }

    double millis() {
        return number(query, "Planning-Time") + number(query, "Execution-Time");
    }

    String outline() {
        return steps.stream().map(Plan::kind).distinct().collect(Collectors.joining(", "));
    }

    private long visitedBy(String... kinds) {
        return Math.round(steps.stream()
                .filter(step -> List.of(kinds).contains(kind(step)))
                .mapToDouble(step -> number(step, "Actual-Loops")
                        * (number(step, "Actual-Rows")
                                + number(step, "Rows-Removed-by-Filter")
                                + number(step, "Rows-Removed-by-Index-Recheck")))
                .sum());
    }

    private static String kind(Node step) {
        return texts(step, "Node-Type").findFirst().orElseThrow();
    }

    private static double number(Node parent, String name) {
        return texts(parent, name).mapToDouble(Double::parseDouble).sum();
    }

    private static Stream<String> texts(Node parent, String name) {
        return nodes(parent.getChildNodes())
                .filter(child -> child.getNodeName().equals(name))
                .map(Node::getTextContent);
    }

    private static Stream<Node> nodes(NodeList list) {
        return IntStream.range(0, list.getLength()).mapToObj(list::item);
    }
}
