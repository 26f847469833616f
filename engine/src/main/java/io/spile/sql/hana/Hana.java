package io.spile.sql.hana;

import io.spile.connectors.hana.HanaConnector;
import io.spile.sql.catalogue.Feature;
import io.spile.sql.catalogue.SqlFunction;
import java.util.List;

/** What HANA adds to SQL. */
public final class Hana {
    public static final Feature FEATURE = Feature.of(
            "spile",
            "SAP HANA",
            HanaConnector.SECRET,
            SqlFunction.of(HanaConnector.TABLES, List.of()),
            SqlFunction.of(HanaConnector.QUERIES, List.of()));

    private Hana() {}
}
