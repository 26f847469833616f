package io.spile.sql.hana;

import io.spile.connectors.hana.HanaLogon;
import io.spile.connectors.hana.HanaSession;
import io.spile.connectors.hana.HanaSystem;
import io.spile.demo.hana.HanaStandIn;
import io.spile.jdbc.Sql;
import io.spile.testing.RealHana;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A connection with a secret for HANA, real or not, and a schema there that {@code $S} stands for. */
final class HanaSql implements AutoCloseable {
    final HanaStandIn standIn = HanaStandIn.start();
    final Sql sql = Sql.open();
    private final String schema = RealHana.newSchemaName();
    private final Map<String, String> logon = RealHana.logon().orElseGet(standIn::logon);

    HanaSql() throws SQLException {
        secret("hana", logon);
        inHana("CREATE SCHEMA $S", List.of(List.of()));
    }

    void secret(String name, Map<String, String> fields) throws SQLException {
        sql.run(fields.entrySet().stream()
                .map(field -> field.getKey() + " '" + field.getValue().replace("'", "''") + "'")
                .collect(Collectors.joining(", ", "CREATE SECRET " + name + " (TYPE hana, ", ")")));
    }

    void inHana(String statement) throws SQLException {
        inHana(statement, List.of(List.of()));
    }

    void inHana(String statement, List<List<Object>> batch) throws SQLException {
        try (HanaSession session = new HanaSystem(new HanaLogon(logon), System.getenv()).session()) {
            session.update(statement.replace("$S", schema), batch);
            session.commit();
        }
    }

    void run(String statement) throws SQLException {
        sql.run(statement.replace("$S", schema));
    }

    List<String> rows(String query) throws SQLException {
        return sql.rows(query.replace("$S", schema));
    }

    @Override
    public void close() throws SQLException {
        try (standIn;
                sql) {
            inHana("DROP SCHEMA $S CASCADE");
        }
    }
}
