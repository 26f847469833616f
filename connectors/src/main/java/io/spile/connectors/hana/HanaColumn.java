package io.spile.connectors.hana;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

public record HanaColumn(String name, HanaType type) {
    private static final Set<Integer> BINARY = Set.of(Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB);

    /** The name as SQL needs it. */
    public String quoted() {
        return HanaTable.quote(name);
    }

    static List<HanaColumn> of(ResultSetMetaData result) throws SQLException {
        List<HanaColumn> columns = new ArrayList<>();
        for (int i = 1; i <= result.getColumnCount(); i++) {
            int precision = result.getPrecision(i);
            int scale = result.getScale(i);
            // JDBC has no word for a floating decimal. Whatever may be one is taken for one, which loses no digit.
            boolean mayFloat = scale < 0 || scale > precision || (scale == 0 && (precision == 34 || precision == 16));
            HanaType type = HanaType.of(result.getColumnTypeName(i), precision, mayFloat ? null : scale);
            if (type.kind() == HanaType.Kind.OTHER_TEXT && BINARY.contains(result.getColumnType(i))) {
                type = new HanaType(HanaType.Kind.OTHER_BINARY, type.name(), precision, 0);
            }
            columns.add(new HanaColumn(result.getColumnLabel(i), type));
        }
        return List.copyOf(columns);
    }
}
