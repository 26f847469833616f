package io.spile.connectors.hana;

import io.spile.connectors.hana.HanaException.Reason;
import io.spile.rfc.trace.Trace;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;

/**
 * S/4HANA has moved the content of tables such as MSEG elsewhere, and redirects ABAP's reads of them to a view, their
 * replacement object. HANA's own SQL is not redirected: it finds the old table, which is empty or out of date in some or
 * all of its columns. Only ABAP's dictionary, in the same schema, tells.
 */
final class ReplacementObjects {
    private static final Logger LOG = Trace.logger(ReplacementObjects.class);
    private static final Set<Reason> UNREADABLE = Set.of(Reason.FORBIDDEN, Reason.NOT_FOUND, Reason.REFUSED);

    /** Asked first, so that no statement fails in a schema that is not SAP's, or in one from before replacements. */
    private static final String HAS_DICTIONARY = """
            SELECT 1 FROM SYS.TABLE_COLUMNS WHERE SCHEMA_NAME = ? AND TABLE_NAME = 'DD02L' AND COLUMN_NAME = 'VIEWREF'
            """;

    private ReplacementObjects() {}

    static void refuseIfReplaced(HanaSession session, HanaTable table) throws SQLException {
        Optional<String> view = replacementOf(session, table);
        if (view.isPresent()) {
            throw new HanaException(
                    Reason.REFUSED, 0, """
                    SAP no longer keeps %1$s.%2$s up to date, in some or all of its columns: its dictionary redirects \
                    reads to the replacement object %3$s. Read %1$s.%3$s in its place, or %2$s through SAP with \
                    sap_read_table. For what the old table still holds, send a query: SELECT * FROM %4$s\
                    """.formatted(table.schema(), table.name(), view.get(), table.quoted()));
        }
    }

    private static Optional<String> replacementOf(HanaSession session, HanaTable table) throws SQLException {
        if (!session.query(HAS_DICTIONARY, List.of(table.schema())).next()) {
            return Optional.empty();
        }
        try {
            HanaRows active = session.query(
                    "SELECT VIEWREF FROM " + HanaTable.quote(table.schema())
                            + ".DD02L WHERE TABNAME = ? AND AS4LOCAL = 'A'",
                    List.of(table.name()));
            return active.next() && active.get(0) instanceof String view && !view.isBlank()
                    ? Optional.of(view.strip())
                    : Optional.empty();
        } catch (SQLException e) {
            if (!UNREADABLE.contains(HanaException.reasonOf(e))) {
                throw e;
            }
            LOG.warn("Cannot tell from DD02L whether SAP has replaced {}: {}", table.quoted(), e.getMessage());
            return Optional.empty();
        }
    }
}
