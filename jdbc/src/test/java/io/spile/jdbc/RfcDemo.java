package io.spile.jdbc;

import io.spile.demo.DemoOptions;
import io.spile.demo.DemoSystem;
import io.spile.spi.Secret;
import java.util.List;

/** Serves {@code demo=true} in this module's tests. */
public final class RfcDemo implements DemoProvider {
    @Override
    public Demo start() {
        DemoSystem system = DemoSystem.start(DemoOptions.defaults());
        return new Demo() {
            @Override
            public List<Secret> secrets() {
                return List.of(new Secret("demo", "sap_rfc", List.of(), system.logon()));
            }

            @Override
            public void close() {
                system.close();
            }
        };
    }
}
