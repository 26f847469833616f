package io.spile.connectors.rfc;

import io.spile.rfc.RfcConnection;
import io.spile.rfc.RfcSystem;
import io.spile.rfc.SystemAttributes;

/** System id and client, which stay the same when hosts, routes and users change. */
public record SystemIdentity(SystemAttributes attributes, String client) {
    /** Logs on and off again. */
    public static SystemIdentity of(RfcSystem system) {
        return new SystemIdentity(
                ReadConnections.lookUp(system, RfcConnection::attributes),
                system.destination().client());
    }

    /** As in {@code PRD client 100}. Stored positions hold this text. */
    public String text() {
        // Before release 7.53 a logon tells the id only in the server's name, host_SID_00.
        String id = attributes.systemId().isEmpty()
                ? attributes.host().replaceFirst("^.*_(\\w{3})_[0-9]{2}$", "$1")
                : attributes.systemId();
        return id + " client " + client;
    }
}
