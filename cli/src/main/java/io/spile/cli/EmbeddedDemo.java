package io.spile.cli;

import io.spile.connectors.hana.HanaConnector;
import io.spile.connectors.odata.HttpSecrets;
import io.spile.connectors.rfc.RfcSecret;
import io.spile.demo.DemoOptions;
import io.spile.demo.DemoSystem;
import io.spile.demo.hana.HanaStandIn;
import io.spile.jdbc.DemoProvider;
import io.spile.spi.Secret;
import java.util.List;

/** The demo system behind {@code --demo} and {@code demo=true}. It lives here so that the driver need not know it. */
public final class EmbeddedDemo implements DemoProvider {
    @Override
    public Demo start() {
        return new Running(DemoSystem.start(DemoOptions.defaults()), HanaStandIn.start());
    }

    private record Running(DemoSystem system, HanaStandIn hana) implements Demo {
        @Override
        public List<Secret> secrets() {
            return List.of(
                    new Secret("demo", RfcSecret.TYPE.name(), List.of(), system.logon()),
                    new Secret(
                            "demo_http",
                            HttpSecrets.BASIC.name(),
                            List.of(system.gateway().url()),
                            system.httpLogon()),
                    new Secret("hana", HanaConnector.SECRET.name(), List.of(), hana.logon()));
        }

        @Override
        public void close() {
            try (hana) {
                system.close();
            }
        }
    }
}
