package io.spile.connectors.table;

import io.spile.demo.Generation;
import java.util.EnumMap;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One system of each generation for all tests of a class. Each use starts with no hook and fresh statistics. */
final class Generations implements AfterAllCallback {
    private final Map<Generation, Sap> systems = new EnumMap<>(Generation.class);

    Sap get(Generation generation) {
        Sap sap = systems.computeIfAbsent(generation, Sap::new);
        sap.demo.beforeTableRead(call -> {});
        sap.demo.resetStatistics();
        return sap;
    }

    @Override
    public void afterAll(ExtensionContext context) {
        systems.values().forEach(Sap::close);
    }
}
