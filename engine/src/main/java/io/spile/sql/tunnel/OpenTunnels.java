package io.spile.sql.tunnel;

import io.spile.spi.Context;
import java.util.SortedMap;
import java.util.TreeMap;

/** The tunnels of one database, by their numbers. They end with it. */
final class OpenTunnels implements AutoCloseable {
    private final SortedMap<Long, Tunnel> tunnels = new TreeMap<>();
    private long lastId;

    static OpenTunnels of(Context call) {
        return call.sharedScope().get(OpenTunnels.class, OpenTunnels::new);
    }

    synchronized long add(Tunnel tunnel) {
        tunnels.put(++lastId, tunnel);
        return lastId;
    }

    synchronized SortedMap<Long, Tunnel> all() {
        return new TreeMap<>(tunnels);
    }

    synchronized void close(long id) {
        Tunnel tunnel = tunnels.remove(id);
        if (tunnel == null) {
            throw new IllegalArgumentException("There is no tunnel " + id + ". FROM tunnels() lists them");
        }
        tunnel.close();
    }

    /** Tells how many there were. */
    synchronized int closeAll() {
        int count = tunnels.size();
        all().keySet().forEach(this::close);
        return count;
    }

    @Override
    public void close() {
        closeAll();
    }
}
