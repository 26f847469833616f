package io.spile.sql.tunnel;

/**
 * Where a tunnel leads.
 *
 * @param localPort 0 for any that is free
 * @param remoteHost as the jump host knows it
 */
record Forwarding(int localPort, String remoteHost, int remotePort) {
    /** Whoever reaches the port is inside the remote network, so no other machine may. */
    static final String LOCAL_HOST = "127.0.0.1";

    String remote() {
        return remoteHost + ":" + remotePort;
    }
}
