package io.spile.pipeline.system;

import io.spile.pipeline.resource.Origin;
import io.spile.rfc.RfcSystem;
import io.spile.sources.rfc.SystemIdentity;
import io.spile.sql.catalogue.Once;
import java.util.function.Supplier;

/** An SAP system over RFC. Nothing is sent to it until it is used. */
public final class RfcLogon {
    private final RfcSystem system;
    private final String readModule;
    private final Supplier<SystemIdentity> identity;

    RfcLogon(RfcSystem system, String readModule) {
        this.readModule = readModule;
        this.system = system;
        this.identity = new Once<>(() -> SystemIdentity.of(system));
    }

    public RfcSystem system() {
        return system;
    }

    /** The only reader of tables to use, or empty. */
    public String readModule() {
        return readModule;
    }

    /** It logs on once. */
    public Origin origin() {
        SystemIdentity found = identity.get();
        boolean tellsNoId = found.attributes().systemId().isEmpty();
        return new Origin(found.text(), tellsNoId ? "client " + found.client() : found.text());
    }
}
