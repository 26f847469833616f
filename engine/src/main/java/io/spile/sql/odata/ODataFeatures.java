package io.spile.sql.odata;

import io.spile.connectors.odata.HttpSecrets;
import io.spile.spi.Declaration;
import io.spile.sql.catalogue.Feature;
import java.util.List;
import java.util.stream.Stream;

/** What OData adds to SQL. */
public final class ODataFeatures {
    public static final Feature ODATA = new Feature(
            "erpl_web",
            "OData",
            Stream.<List<? extends Declaration>>of(
                            HttpSecrets.TYPES,
                            ODataRead.functions(),
                            List.of(ODataDescribe.FUNCTION),
                            ODataAttach.declarations())
                    .<Declaration>flatMap(List::stream)
                    .toList());

    public static final Feature ODP = new Feature("erpl_web", "ODP over OData", OdpFunctions.functions());

    private ODataFeatures() {}
}
