package io.spile.connectors.table;

import io.spile.rfc.RfcSystem;
import io.spile.spi.scan.Rows;
import io.spile.spi.scan.SourceException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How many decimals each currency has: two, unless table TCURX says otherwise. */
record CurrencyDecimals(Map<String, Integer> exceptions) {
    /** The most that SAP lets a currency have. */
    static final int MAX = 5;

    private static final int USUAL = 2;

    static CurrencyDecimals read(RfcSystem system, String readModule) {
        Map<String, Integer> exceptions = new HashMap<>();
        ReadOptions options = new ReadOptions(
                List.of("CURRKEY", "CURRDEC"), "", 0, readModule, ReadOptions.Values.DEFAULT, Transport.DEFAULT);
        for (var row : Rows.of(TableSource.open(system, "TCURX", options))) {
            if (!(row.get(0) instanceof String currency && row.get(1) instanceof Long decimals && decimals <= MAX)) {
                throw new SourceException("TCURX on " + system.name() + " has a row that makes no sense: " + row);
            }
            exceptions.put(currency, decimals.intValue());
        }
        return new CurrencyDecimals(exceptions);
    }

    int of(String currency) {
        return exceptions.getOrDefault(currency, USUAL);
    }
}
