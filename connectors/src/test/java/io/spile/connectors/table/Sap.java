package io.spile.connectors.table;

import io.spile.demo.DemoOptions;
import io.spile.demo.DemoSystem;
import io.spile.demo.Generation;
import io.spile.demo.database.Row;
import io.spile.demo.users.User;
import io.spile.rfc.Destination;
import io.spile.rfc.RfcSystem;
import io.spile.rfc.Timeouts;
import io.spile.rfc.WireConnector;
import io.spile.spi.scan.Rows;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A demo system, and the shortest ways to read from it. */
final class Sap implements AutoCloseable {
    final DemoSystem demo;
    final RfcSystem system;
    final Generation generation;

    Sap(DemoOptions options) {
        generation = options.generation();
        demo = DemoSystem.start(options);
        system = connect(demo.logon());
    }

    Sap(Generation generation) {
        this(DemoOptions.defaults().withGeneration(generation));
    }

    static RfcSystem connect(Map<String, String> logon) {
        return new RfcSystem(Destination.of(logon), new WireConnector(), Timeouts.DEFAULT);
    }

    RfcSystem as(User user) {
        return connect(demo.logon(user));
    }

    List<List<Object>> read(String table, ReadOptions options) {
        return Rows.of(TableSource.open(system, table, options));
    }

    List<Object> column(String table, String column, ReadOptions options) {
        return read(table, options.withColumns(List.of(column))).stream()
                .map(List::getFirst)
                .toList();
    }

    /** @param fields as in {@code ID:NUMC:4:key} or {@code NET:CURR:13,2} */
    void addTable(String name, String kind, List<String> fields, List<Row> rows) {
        demo.addTable("""
                {"name": "%s", "kind": "%s", "fields": [%s], "rows": []}""".formatted(name, kind, fields.stream().map(Sap::field).collect(Collectors.joining(","))));
        demo.insert(name, rows.toArray(Row[]::new));
    }

    private static String field(String declaration) {
        String[] parts = declaration.split(":", -1);
        String size = parts.length < 3 || parts[2].isEmpty()
                ? ""
                : ", \"length\": " + parts[2].replace(",", ", \"decimals\": ");
        return "{\"name\": \"%s\", \"type\": \"%s\"%s, \"key\": %s}"
                .formatted(parts[0], parts[1], size, declaration.endsWith(":key"));
    }

    static ReadOptions columns(String... names) {
        return ReadOptions.DEFAULT.withColumns(List.of(names));
    }

    static ReadOptions transport(long fetchSize, int partitions) {
        return ReadOptions.DEFAULT.withTransport(new Transport(true, fetchSize, 0, partitions, 0));
    }

    static ReadOptions through(String module) {
        return new ReadOptions(List.of(), "", 0, module, ReadOptions.Values.DEFAULT, Transport.DEFAULT);
    }

    static ReadOptions values(ReadOptions.Values values) {
        return new ReadOptions(List.of(), "", 0, "", values, Transport.DEFAULT);
    }

    @Override
    public void close() {
        demo.close();
    }
}
