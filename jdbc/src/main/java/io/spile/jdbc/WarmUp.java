package io.spile.jdbc;

import io.spile.duckdb.NativeConnection;
import io.spile.sql.Features;
import io.spile.sql.catalogue.Catalogue;

/**
 * The first connection waits while DuckDB's library is unpacked and loaded. Meanwhile another core makes what it
 * will need next: the catalogue, and the code for native calls.
 */
final class WarmUp {
    static {
        Thread.ofPlatform().daemon().name("spile-warm-up").start(WarmUp::generate);
    }

    private WarmUp() {}

    /** Loading this class starts it, so it runs once for the process. */
    static void start() {}

    private static void generate() {
        Catalogue unusedCatalogue = Features.ALL;
        NativeConnection.link();
    }
}
