package io.spile.sql.bw;

import io.spile.connectors.bw.BwConnector;
import io.spile.connectors.bw.BwSettings;
import io.spile.connectors.bw.QueryArguments;
import io.spile.spi.Declaration;
import io.spile.sql.catalogue.Feature;
import io.spile.sql.catalogue.SqlFunction;
import java.util.List;
import java.util.stream.Stream;

/** All that SQL can do with BW. */
public final class Bw {
    public static final Feature QUERIES = new Feature(
            "erpl_bics",
            "BW queries",
            Stream.of(
                            Directory.declarations(),
                            List.of(SqlFunction.of(BwConnector.CONNECTOR, QueryArguments.RUNNING)),
                            Workflow.declarations(),
                            Describe.declarations(),
                            BwSettings.ALL)
                    .<Declaration>flatMap(List::stream)
                    .toList());

    public static final Feature METADATA = new Feature(
            "erpl_bics",
            "BW metadata and lineage",
            Stream.of(
                            ProviderViews.functions(),
                            FlowViews.functions(),
                            QueryViews.functions(),
                            LineageViews.functions())
                    .<Declaration>flatMap(List::stream)
                    .toList());

    private Bw() {}
}
