package io.spile.sql.discovery;

import io.spile.sql.catalogue.Feature;

/** The functions that look around a system. */
public final class Discovery {
    public static final Feature FEATURE = Feature.of(
            "erpl_rfc",
            "Finding tables and modules",
            Searches.TABLES,
            DescribeFields.FUNCTION,
            Searches.FUNCTIONS,
            Searches.GROUPS,
            DescribeFunction.FUNCTION,
            Authorizations.FUNCTION);

    private Discovery() {}
}
